/* This is linked with a student's whole program, so that it plays at once, and the same way every time.
 *
 * The program is compiled to call __sanitizer_cov_trace_pc at every branch, and each call is one step.
 * Its main limits count steps, so that neither the machine's speed nor its load changes a result.
 *
 * In the folder above the working folder, the file "keys" becomes standard input, "output" becomes
 * standard output, and "report" gets a line for each event that run.py needs to know of.
 */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* A program's own function of the same name comes before ours. MinGW's weak symbols are unreliable. */
#ifdef _WIN32
#define STAND_IN(name) __wrap_##name
#else
#include <pthread.h>
#include <sys/select.h>
#define STAND_IN(name) __attribute__((weak)) name
#endif

enum {
    MOST_STEPS = 50000000,
    MOST_SILENT_STEPS = 10000000,
    MOST_OUTPUT_BYTES = 1000000,
    STEPS_BETWEEN_CHECKS = 4096,
    /* Times are in microseconds. */
    MILLISECOND = 1000,
    SECOND = 1000000,
    CPU_TICK = 50 * MILLISECOND,
    MOST_CPU_TICKS = 2 * SECOND / CPU_TICK,
};

static FILE *report;
static volatile long steps;
static long last_printed_at_step, last_polled_at_step;
static long long now, started_at;
static unsigned long long random_state;
int snakebattle_rand_max = RAND_MAX;

/* ---- The report ---- */

static void report_event(const char *word) {
    fprintf(report, "%s\n", word);
    fflush(report);
}

static void report_any_use_of_keys(void) {
    static int is_reported;
    if (!is_reported && (last_polled_at_step || lseek(STDIN_FILENO, 0, SEEK_CUR) > 0)) {
        is_reported = 1;
        report_event("asked-for-keys");
    }
}

static int stop(const char *why) {
    fflush(stdout);
    report_any_use_of_keys();
    report_event(why);
#ifndef _WIN32
    /* A timer of the program's own runs by the real clock, so we have seen only part of what it does. */
    struct itimerval timer;
    getitimer(ITIMER_REAL, &timer);
    if (timerisset(&timer.it_value)) report_event("concurrent");
#endif
    _exit(0);
}

/* The compiler's bounds check calls this in place of its own library, and the program then goes on. */
void __ubsan_handle_out_of_bounds(void *where, void *index) {
    static int is_reported;
    const struct { const char *file; unsigned line; } *place = where;
    if (is_reported || !report) return;
    is_reported = 1;
    fprintf(report, "overrun %d %u %s\n", (int)(intptr_t)index, place->line, place->file);
    fflush(report);
}

static void on_exiting(void) { stop("exited"); }
static void on_crash(int number) { stop("crashed"); }

/* ---- Time ---- */

int snakebattle_wait(long long microseconds) {
    now += microseconds;
    return 0;
}

/* Each look at the clock moves it on, so that a loop which waits for the next second ends soon. */
long long snakebattle_read_clock(void) { return now += 10 * MILLISECOND; }

unsigned STAND_IN(sleep)(unsigned seconds) { return snakebattle_wait((long long)seconds * SECOND); }
int STAND_IN(usleep)(useconds_t microseconds) { return snakebattle_wait(microseconds); }
void STAND_IN(Sleep)(unsigned milliseconds) { snakebattle_wait((long long)milliseconds * MILLISECOND); }
void STAND_IN(_sleep)(unsigned milliseconds) { snakebattle_wait((long long)milliseconds * MILLISECOND); }
clock_t STAND_IN(clock)(void) { return (snakebattle_read_clock() - started_at) * CLOCKS_PER_SEC / SECOND; }

int STAND_IN(nanosleep)(const struct timespec *length, struct timespec *left) {
    return snakebattle_wait((long long)length->tv_sec * SECOND + length->tv_nsec / 1000);
}

time_t STAND_IN(time)(time_t *copy) {
    time_t seconds = snakebattle_read_clock() / SECOND;
    if (copy) *copy = seconds;
    return seconds;
}

int STAND_IN(gettimeofday)(struct timeval *moment, void *zone) {
    moment->tv_sec = snakebattle_read_clock() / SECOND;
    moment->tv_usec = now % SECOND;
    return 0;
}

int STAND_IN(clock_gettime)(clockid_t which, struct timespec *moment) {
    moment->tv_sec = snakebattle_read_clock() / SECOND;
    moment->tv_nsec = now % SECOND * 1000;
    return 0;
}

/* ---- Random numbers ---- */

/* This is the generator that Knuth gives for MMIX. Only its high bits are random enough to use. */
static int next_random(void) {
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return random_state >> 33;
}

int STAND_IN(rand)(void) { return next_random() & snakebattle_rand_max; }
long STAND_IN(random)(void) { return next_random(); }

/* ---- The keyboard and the screen ---- */

/* No key is ever down, and a program that waits for one reads it from standard input. */
int snakebattle_poll_keys(void) {
    last_polled_at_step = steps;
    return 0;
}

int STAND_IN(kbhit)(void) { return snakebattle_poll_keys(); }
int STAND_IN(_kbhit)(void) { return snakebattle_poll_keys(); }
int STAND_IN(getch)(void) { return getchar(); }
int STAND_IN(_getch)(void) { return getchar(); }
int STAND_IN(getche)(void) { return getchar(); }

/* No command is run. Most clear the screen, after which the next text begins a line. */
int STAND_IN(system)(const char *command) {
    putchar('\n');
    return 0;
}

/* ---- What only Linux and macOS have ---- */

#ifndef _WIN32
/* The lab's own kbhit is written with select. */
int STAND_IN(select)(int count, fd_set *reading, fd_set *writing, fd_set *failing, struct timeval *longest) {
    if (reading) {
        FD_ZERO(reading);
        snakebattle_poll_keys();
    }
    return longest ? snakebattle_wait((long long)longest->tv_sec * SECOND + longest->tv_usec) : 0;
}

int STAND_IN(pause)(void) { return stop("waiting"); }

/* Two threads or processes would race, and play another game each time. */
pid_t STAND_IN(fork)(void) { return stop("concurrent"); }

int STAND_IN(pthread_create)(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *argument) {
    return stop("concurrent");
}

/* An empty loop, such as while (1);, takes no steps, and nor does the time spent inside a library. */
static void on_cpu_tick(int number) {
    static long ticks, steps_at_last_tick;
    if (steps == steps_at_last_tick || ++ticks > MOST_CPU_TICKS) stop("over-limit");
    steps_at_last_tick = steps;
}

__attribute__((constructor(102))) static void start_cpu_ticks(void) {
    struct itimerval timer = {{0, CPU_TICK}, {0, CPU_TICK}};
    signal(SIGPROF, on_cpu_tick);
    setitimer(ITIMER_PROF, &timer, NULL);
}
#endif

/* ---- The start, and each step ---- */

void __sanitizer_cov_trace_pc(void) {
    static long printed;
    if (++steps % STEPS_BETWEEN_CHECKS || !report) return;
    /* Endless recursion leaves on_crash no stack to run on, so all is saved as we go. */
    fflush(stdout);
    report_any_use_of_keys();
    long size = lseek(STDOUT_FILENO, 0, SEEK_CUR);
    if (size != printed) last_printed_at_step = steps;
    printed = size;

    if (steps > MOST_STEPS || printed > MOST_OUTPUT_BYTES) stop("over-limit");
    if (steps - last_printed_at_step > MOST_SILENT_STEPS) {
        int wants_a_key = feof(stdin) || steps - last_polled_at_step < STEPS_BETWEEN_CHECKS;
        stop(wants_a_key ? "waiting" : "over-limit");
    }
}

__attribute__((constructor(101))) static void start(void) {
    static const int crashes[] = {SIGSEGV, SIGFPE, SIGABRT, SIGILL};
    report = fopen("../report", "w");
    if (!report || !freopen("../keys", "rb", stdin) || !freopen("../output", "wb", stdout)) _exit(1);
    /* Neighbouring seeds must not give neighbouring numbers. */
    random_state = atoll(getenv("SNAKEBATTLE_SEED")) * 0x9E3779B97F4A7C15ULL;
    /* A generator that we do not replace, such as C++'s mt19937, is usually seeded with the time. */
    now = started_at = (1500000000LL + next_random() % 30000) * SECOND;
    for (size_t index = 0; index < sizeof crashes / sizeof *crashes; index++) signal(crashes[index], on_crash);
    atexit(on_exiting);
}
