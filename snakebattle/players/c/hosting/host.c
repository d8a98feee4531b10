/* Runs a student's whereGoNext: `bot SEED`. On a socket, questions come in and lines of JSON go out.
   A fault is its last report, since the bot's memory can no longer be trusted. */
#define _GNU_SOURCE
#define SNAKEBATTLE_HOST
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEEPEST = 24, LARGEST_SIDE = 258, GIVEN = 11, LENGTH = 8 };

/* From the wrapper around the student's file. */
extern int snakebattle_columns, snakebattle_rows, snakebattle_longest;
extern void *snakebattle_function;
int snakebattle_decide(int *given);

static struct {
    int number, microseconds, width, height, head_first, body_size;
    int numbers[4]; /* what stands for a, d, w and s, or all zero for the letters themselves */
    int given[GIVEN];
} question;
static char cells[LARGEST_SIDE * LARGEST_SIDE];
static int body[LARGEST_SIDE * LARGEST_SIDE][2]; /* head first */
static char printed[PRINTED_KEPT + 1];
static size_t printed_size;
static double began, cpu_began;
static int clock_time_factor = 1; /* as CLOCK_TIME_VARIABLE in protocol.py describes it */
static char report[6 * sizeof printed + 2048];
static size_t report_size;

#define ADD(...) (report_size += snprintf(report + report_size, sizeof report - report_size, __VA_ARGS__))

/* Each system's header defines these. */
static void prepare(unsigned seed);
static double now(void);
static double cpu_now(void);
static long read_some(char *into, size_t size);
static long write_some(const char *from, size_t size);
/* Between the two, a timeout, a crash, an exit, a flood or reading the keyboard leads to report_fault. */
static void begin_watch(int microseconds);
static void end_watch(void);
/* The address as addr2line knows it. */
static unsigned long in_file(uintptr_t address);
/* ADD(",%lu") each of the bot's return addresses, innermost first. */
static void add_trace(void);

/* The time that counts against the bot's limit for this move. */
static double seconds_used(void) {
    double by_the_clock = (now() - began) / clock_time_factor;
    double cpu = clock_time_factor > 1 ? cpu_now() - cpu_began : 0;
    return cpu > by_the_clock ? cpu : by_the_clock;
}

static int microseconds_left(void) {
    double left = question.microseconds - 1e6 * seconds_used();
    return left > 0 ? (int)left : 0;
}

static void keep_printed(const char *text, size_t size) {
    for (size_t index = 0; index < size && printed_size + index < sizeof printed; index++)
        printed[printed_size + index] = text[index];
    printed_size += size;
}

/* The compiler's bounds check calls this in place of its own library, and the move then goes on. */
static struct { const char *file; unsigned line; int index; } overrun;
void __ubsan_handle_out_of_bounds(void *where, void *index) {
    const struct { const char *file; unsigned line; } *place = where;
    if (overrun.file) return;
    overrun.file = place->file;
    overrun.line = place->line;
    overrun.index = (int)(intptr_t)index;
}

static void add_string(const char *text, size_t size) {
    ADD("\"");
    for (size_t index = 0; index < size; index++) ADD("\\u%04x", (unsigned char)text[index]);
    ADD("\"");
}

/* Only the end of the file's name is sent, so that the report always fits. */
static void add_overrun(void) {
    size_t size = strlen(overrun.file), kept = size < 64 ? size : 64;
    ADD(",\"overrun\":[");
    add_string(overrun.file + size - kept, kept);
    ADD(",%u,%d]", overrun.line, overrun.index);
    overrun.file = NULL;
}

static void begin_report(const char *type) {
    report_size = 0;
    ADD("{\"type\":\"%s\",\"question\":%d,", type, question.number);
    ADD("\"seconds\":%de-6,\"printed\":", (int)(1e6 * seconds_used()));
    add_string(printed, printed_size < sizeof printed ? printed_size : sizeof printed);
    if (overrun.file) add_overrun();
    printed_size = 0;
}

static void send_report(void) {
    ADD("}\n");
    for (long sent = 0, size; sent < (long)report_size; sent += size)
        if ((size = write_some(report + sent, report_size - sent)) <= 0) _exit(1);
}

static void report_fault(const char *fault_kind, const char *detail) {
    begin_report("fault");
    ADD(",\"fatal\":true,\"kind\":\"%s\",\"detail\":\"%s\",\"trace\":[0", fault_kind, detail);
    add_trace();
    ADD("]");
    send_report();
}

static void receive(void *into, size_t size) {
    for (long had = 0, more; had < (long)size; had += more)
        if ((more = read_some((char *)into + had, size - had)) <= 0) _exit(0);
}

#ifdef _WIN32
#include "host_windows.h"
#else
#include "host_posix.h"
#endif

/* The wrapper gives these names to the calls that would wait. */
int snakebattle_Sleep(void) { return 0; }
int snakebattle_sleep(void) { return 0; }
int snakebattle__sleep(void) { return 0; }
int snakebattle_usleep(void) { return 0; }
int snakebattle_nanosleep(void) { return 0; }

/* The rest of each row is cleared, so that a row can be printed as a string. */
void snakebattle_draw(char *map, int rows, int columns) {
    for (int y = 0; y < rows && y <= question.height; y++) {
        char *row = map + (size_t)y * columns;
        memset(row, 0, columns);
        if (y < question.height) memcpy(row, cells + y * question.width, question.width);
    }
}

/* Arrays too short for the snake get the cells nearest its head. */
int snakebattle_body(int index, int axis) {
    int length = question.given[LENGTH];
    return index < length ? body[question.head_first ? index : length - 1 - index][axis] : 0;
}

static char move_for(int answer) {
    if (question.numbers[0] == question.numbers[1])
        return answer > 0 && answer < 128 && strchr("adwsADWS", answer) ? answer | ' ' : 0;
    for (int index = 0; index < 4; index++)
        if (answer == question.numbers[index]) return "adws"[index];
    return 0;
}

static void answer_question(void) {
    if (question.width > snakebattle_columns || question.height > snakebattle_rows) {
        begin_report("fault");
        ADD(",\"kind\":\"other\",\"detail\":\"has a map array too small for this board\"");
        return;
    }
    if (question.given[LENGTH] > snakebattle_longest) question.given[LENGTH] = snakebattle_longest;
    begin_watch(question.microseconds);
    int answer = snakebattle_decide(question.given);
    end_watch();
    char move = move_for(answer);
    if (move) {
        begin_report("answer");
        ADD(",\"decision\":[\"%c\"]", move);
    } else {
        begin_report("fault");
        ADD(",\"kind\":\"nonsense\",\"detail\":\"%d\"", answer);
        ADD(",\"trace\":[%lu]", in_file((uintptr_t)snakebattle_function));
    }
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    const char *factor = getenv("SNAKEBATTLE_CLOCK_TIME_FACTOR");
    if (factor) clock_time_factor = atoi(factor);
    prepare(atoi(arguments[1]));
    ADD("{\"type\":\"loaded\",\"map_size\":[%d,%d]", snakebattle_columns, snakebattle_rows);
    for (;;) {
        send_report();
        receive(&question, sizeof question);
        receive(cells, question.width * question.height);
        receive(body, question.body_size * sizeof *body);
        began = now();
        if (clock_time_factor > 1) cpu_began = cpu_now();
        answer_question();
    }
}
