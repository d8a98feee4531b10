"""Compiling a student's file whole or, if the rest of it does not build, its function alone."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from snakebattle.players.c.hosting.compiler import CPP, BuildFolder, Compiler, CompilerError, language_of
from snakebattle.players.c.hosting.linking import check_syntax, link_with_host, preprocess, undeclared_calls
from snakebattle.players.c.hosting.player import Build
from snakebattle.players.c.hosting.prelude import INCLUDE_STUDENT, missing_globals, write_prelude
from snakebattle.players.c.hosting.problems import CompileProblem, ProblemKind, missing_header, read_problem
from snakebattle.players.c.hosting.wrapper import with_room_to_grow, write_call
from snakebattle.players.c.reading.declarations import read_outline
from snakebattle.players.c.reading.outline import global_of
from snakebattle.players.c.reading.shapes import SHAPE_NEEDED, find_shape
from snakebattle.players.c.reading.sources import only_what_is_needed, typed_outline, without_include
from snakebattle.players.faults import BrokenBotError, UnsupportedBotError


def compile_bot(folder: BuildFolder, source: bytes) -> Build:
    """Return a program in the folder that calls the student's function, under the default convention.

    Say "does not compile" only if no compiler here builds the file as it is, and nothing suggests that the
    student's would. Any other failure raises UnsupportedBotError. If only the function builds,
    `problem_elsewhere` says what is wrong with the rest.
    """
    path = folder.source_path
    try:
        with suppress(CompilerError):
            return folder.with_any_compiler(partial(_compile, folder, source, function_alone=False))
        alone = folder.with_any_compiler(partial(_compile_function_alone, folder, source))
    except UnsupportedBotError:
        # A lost brace hides a function from the outline, and the compiler says where.
        problem = _find_problem(folder, source, path)
        if problem and problem.kind is ProblemKind.ERROR:
            raise _refusal(path, problem) from None
        raise
    except CompilerError as error:
        raise _explain_failure(folder, source, str(error)) from None
    # The cache may serve this result for a copy of the file in another folder.
    return alone._replace(problem_elsewhere=_find_problem(folder, source, Path(path.name)))


def _compile(folder: BuildFolder, source: bytes, compiler: Compiler, *, function_alone: bool) -> Build:
    """Build the program with this one compiler, from the whole file or from its function alone."""
    name = str(folder.source_path)
    code = preprocess(folder, compiler, source)
    outline = read_outline(code)
    supplied = missing_globals(outline, is_excerpt=function_alone or "main" not in outline.functions)
    declarations = "\n".join([*supplied.values(), ""])
    shape = find_shape(name, read_outline(declarations + code))
    if (roomier := with_room_to_grow(source, outline, shape)) != source:
        source = roomier
        shape = find_shape(name, read_outline(declarations + preprocess(folder, compiler, source)))
    if function_alone:
        filled = {global_of(each.variable.name) for each in shape.globals}
        source = only_what_is_needed(source, {shape.function, *filled})
        outline = read_outline(preprocess(folder, compiler, source))
    is_cpp = compiler.language is CPP
    wrapper = write_prelude(outline, supplied, is_cpp=is_cpp) + write_call(shape, is_cpp=is_cpp)
    program = link_with_host(folder, compiler, source, wrapper)
    is_other_language = compiler.language is not language_of(folder.source_path)
    return Build(str(program), shape, supplied=tuple(supplied), needs_cpp=is_other_language)


def _compile_function_alone(folder: BuildFolder, source: bytes, compiler: Compiler) -> Build:
    """Compile the function with what it needs, and without the headers that this machine lacks."""
    while True:
        try:
            return _compile(folder, source, compiler, function_alone=True)
        except CompilerError as error:
            header = missing_header(str(error))
            if not header:
                problem = read_problem(folder.source_path, source, str(error))
                if problem.kind is not ProblemKind.MISSING_NAMES:
                    raise
                # C reports a missing function only when it links, so the list may not be complete yet.
                raise CompilerError(undeclared_calls(folder, compiler) or str(error)) from None
            if (shorter := without_include(source, header)) == source:
                raise
            source = shorter


def _find_problem(folder: BuildFolder, source: bytes, shown_path: Path) -> CompileProblem | None:
    """Return why the whole file does not compile. Return None if it does, with our additions or without."""
    with suppress(CompilerError):
        folder.with_any_compiler(lambda compiler: check_syntax(folder, compiler, source, INCLUDE_STUDENT))
        return None
    try:
        # A file that is named as C may include a header that only C++ has.
        compiler = folder.with_any_compiler(partial(_if_it_finds_the_headers, folder, source))
        outline = read_outline(preprocess(folder, compiler, source))
        supplied = missing_globals(outline, is_excerpt="main" not in outline.functions)
        check_syntax(
            folder, compiler, source, write_prelude(outline, supplied, is_cpp=compiler.language is CPP)
        )
    except CompilerError as error:
        return read_problem(shown_path, source, str(error))
    return None


def _if_it_finds_the_headers(folder: BuildFolder, source: bytes, compiler: Compiler) -> Compiler:
    """Return the compiler, or raise CompilerError if it cannot even preprocess the source."""
    preprocess(folder, compiler, source)
    return compiler


def _explain_failure(folder: BuildFolder, source: bytes, output: str) -> BrokenBotError:
    """Return the refusal for a function that does not build even alone, for which `output` has the errors."""
    path = folder.source_path
    of_function = read_problem(path, source, output)
    of_file = _find_problem(folder, source, path)
    if of_file and of_file.kind is not ProblemKind.MISSING_NAMES:
        return _refusal(path, of_file)
    if of_function.kind is ProblemKind.MISSING_NAMES and "main" not in typed_outline(path, source).functions:
        summary = f"{of_function.summary}. It looks like an excerpt"
        return _refusal(path, of_function._replace(summary=summary))
    if of_file or of_function.missing_names:
        return _refusal(path, of_function)
    return UnsupportedBotError(f"{path} compiles, but not together with the game's call to it.", SHAPE_NEEDED)


def _refusal(path: Path, problem: CompileProblem) -> BrokenBotError:
    """Return the error to raise for this problem, which blames the file only if that is sure."""
    if problem.kind is ProblemKind.OTHER_SYSTEM:
        reason = f"{path} could not be built on this machine: {problem.summary}."
        return UnsupportedBotError(reason, problem.details)
    return BrokenBotError(f"{path} does not compile: {problem.summary}.", problem.details)
