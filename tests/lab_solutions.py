"""The lab's greedy function, bent into students' shapes and mistakes by replacing text."""

import re

PLAIN = """\
#include <stdlib.h>
char map[12][13];
/* globals */
int dx[4] = {-1, 1, 0, 0}, dy[4] = {0, 0, -1, 1};
/* function */
char whereGoNext(int Hx, int Hy, int Fx, int Fy) {
    /* start */
    int best = 0, lowest = 9999;
    for (int i = 0; i < 4; i++) {
        int x = Hx + dx[i], y = Hy + dy[i], away = abs(Fx - x) + abs(Fy - y);
        char cell = map[y][x];
        int blocked = cell == '*' || cell == 'X';
        if (!blocked && away < lowest) best = i, lowest = away;
    }
    /* end */
    return "adws"[best];
}
/* rest */
"""
_BODY = "int snake_x[MAX_LENGTH], snake_y[MAX_LENGTH], snake_len;"
_ARRAYS = ("/* globals */", f"#define MAX_LENGTH 6\n{_BODY}\n/* globals */")
_FOOD = [
    ("/* globals */", "int food_x, food_y;\n/* globals */"),
    ("abs(Fx", "abs(food_x"),
    ("abs(Fy", "abs(food_y"),
]
_TURNED_FOOD = "abs(food_x - x) + abs(food_y - y)", "abs(food_y - x) + abs(food_x - y)"


def _no_parameters(head):
    start = f"int Hx = snake_x[{head}], Hy = snake_y[{head}]; /* start */"
    return [_ARRAYS, *_FOOD, ("int Hx, int Hy, int Fx, int Fy", "void"), ("/* start */", start)]


def _body(cells):
    search = f"for (int k = {cells}; k++) blocked |= snake_x[k] == x && snake_y[k] == y;"
    return [_ARRAYS, (" || cell == 'X';", f"; {search}")]


def _alone(source):
    head, _, function = source.partition("/* function */")
    steps = next(line for line in head.splitlines() if line.startswith("int dx"))
    return function.replace("/* start */", steps)


def _in_structs(source):
    source = source.replace(_BODY, "struct cell { int x, y; } snake[MAX_LENGTH], food; int snake_len;")
    source = re.sub(r"snake_([xy])(\[.*?\])", r"snake\2.\1", source.replace("int food_x, food_y;", ""))
    return source.replace("food_", "food.")


TRAITS = {
    "row first": [("dx[4] = {-1, 1, 0, 0}, dy[4]", "dy[4] = {-1, 1, 0, 0}, dx[4]"), ("[y][x]", "[x][y]")],
    "food in globals": _FOOD,
    "food by row": [_TURNED_FOOD, ("/* rest */", "void put() { map[food_x][food_y] = '$'; }")],
    "head last": _no_parameters("snake_len - 1"),
    "head first": _no_parameters("0"),
    "body, head last": _body("0; k < snake_len - 1"),
    "body, head first": _body("1; k < snake_len"),
    "map parameter": [("char map[12][13];", ""), ("Next(", "Next(char map[][12], ")],
    "food array": [("int Fx, int Fy", "int food[]"), ("abs(Fx", "abs(food[1]"), ("abs(Fy", "abs(food[0]")],
    "own letters": [
        ("'*'", "WALL"),
        ("'X'", "BODY"),
        ("/* globals */", "#define WALL '#'\nconst char BODY = 'o';\n/* globals */"),
    ],
    "numbers": [("char where", "int where"), ('"adws"[best]', "(best + 1) % 4")],
    "other name": [("whereGoNext", "think")],
    "GameMap": [("map[", "GameMap[")],
    "sleeps": [("/* end */", "Sleep(900); sleep(1); usleep(900000); /* end */")],
    "table left out": [('"adws"[best]', "movable[(best + 1) % 4]")],
    "gives up": [("/* end */", "if (lowest == 9999) return 'Q'; /* end */")],
    "C++": [("#include <stdlib.h>", "#include <cstdlib>\n#include <conio.h>\nusing namespace std;")],
    "alone": _alone,
    "structs": _in_structs,
    # Mistakes.
    "never eats": [("int blocked = ", "int blocked = cell == '$' || ")],
    "ignores walls": [("cell == '*'", "cell == '#'")],
    "ignores its body": [("cell == 'X'", "0")],
    "turns the map": [("[y][x]", "[y@][x]"), ("[x][y]", "[y][x]"), ("[y@][x]", "[x][y]")],
    "turns the food": [_TURNED_FOOD],
    "swaps up and down": [('"adws"', '"adsw"')],
    "flees": [("away < lowest", "-away < lowest"), ("lowest = away", "lowest = -away")],
    "forgets the letter": [('return "adws"[best]', 'char keys[] = "adws"; return best')],
    "steps set by main": [
        (" = {-1, 1, 0, 0}", ""),
        (" = {0, 0, -1, 1}", ""),
        ("/* rest */", "int main() { dx[0] = dy[2] = -1; dx[1] = dy[3] = 1; }"),
    ],
}


MAIN = r"""
#include <stdio.h>
int xs[100] = {3, 2, 1}, ys[100] = {1, 1, 1}, size = 3, coin_x, coin_y;
void draw(void) {
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 12; x++) map[y][x] = x % 11 && y % 11 ? ' ' : '*';
    if (coin_x) map[coin_y][coin_x] = '$';
    for (int n = size - 1; n >= 0; n--) map[ys[n]][xs[n]] = n ? 'X' : 'H';
}
void drop(void) {
    draw();
    do coin_x = 1 + rand() % 10, coin_y = 1 + rand() % 10; while (map[coin_y][coin_x] != ' ');
}
int is_open(int way) { return map[ys[0] + dy[way]][xs[0] + dx[way]] % '$' % ' ' == 0; }
int main(void) {
    drop();
    for (;;) {
        draw();
        for (int y = 0; y < 12; y++) puts(map[y]);
        int way = 0, key = whereGoNext(xs[0], ys[0], coin_x, coin_y);
        while (way < 4 && "adws"[way] != key) way++;
        /* main's turn */
        if (way == 4) continue;
        if (!is_open(way)) break;
        for (int n = size; n > 0; n--) xs[n] = xs[n - 1], ys[n] = ys[n - 1];
        xs[0] += dx[way], ys[0] += dy[way];
        if (xs[0] == coin_x && ys[0] == coin_y) size++, drop();
    }
    puts("Game Over!!!");
}
"""
"""After PLAIN, this makes a whole program that prints its games."""


def solution(*traits):
    """They are applied in this order."""
    source = PLAIN
    for trait in traits:
        before, changes = source, TRAITS[trait]
        if callable(changes):
            source = changes(source)
        else:
            for old, new in changes:
                source = source.replace(old, new)
        assert source != before, trait
    return source
