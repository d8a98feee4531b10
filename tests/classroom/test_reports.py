"""The code that is taken from a report."""

from snakebattle.classroom.reports import extract_solution
from tests.lab_solutions import solution


def extracted(folder, *blocks):
    (folder / "report.md").write_text("".join(f"Text.\n```c\n{block}\n```\n" for block in blocks))
    path = extract_solution(folder / "report.md", folder)
    return path and path.read_text()


def test_the_function_gets_the_blocks_that_it_needs_on_their_own_lines(tmp_path):
    pseudocode = "function whereGoNext(Hx, Hy, Fx, Fy) {\n}"
    function = solution("other name").replace("abs(", "size(")
    code = extracted(tmp_path, "int size(int n) { return n; }", pseudocode, "int unused;", function)
    assert code.splitlines()[2].startswith("int size") and function in code
    assert "whereGoNext" not in code and "unused" not in code


def test_a_long_program_counts_without_a_function_and_a_snippet_does_not(tmp_path):
    assert extracted(tmp_path, "int main() {" + "puts(0);\n" * 80 + "}")
    assert not extracted(tmp_path, "int main() { puts(0); }")
