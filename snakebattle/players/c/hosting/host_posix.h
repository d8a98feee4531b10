/* The host on Linux and macOS: signals catch the faults, and streams of our own the input and output. */
#include <signal.h>
#include <sys/time.h>
#include <time.h>
#include <unwind.h>

static FILE *channel;
static const struct { int number; const char *name; } caught[] = {
    {SIGALRM, ""},        {SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
    {SIGABRT, "SIGABRT"}, {SIGILL, "SIGILL"},   {SIGTRAP, "SIGTRAP"},
};

/* The game's seed decides rand, whatever the bot seeds it with, and "cls" or "pause" runs nothing. */
__attribute__((weak)) int rand(void) { return random(); }
__attribute__((weak)) void srand(unsigned seed) { (void)seed; }
__attribute__((weak)) int system(const char *command) { return (void)command, 0; }

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double cpu_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static long read_some(char *into, size_t size) { return fread(into, 1, size, channel); }
static long write_some(const char *from, size_t size) { return write(fileno(channel), from, size); }

static void begin_watch(int microseconds) {
    struct itimerval timer = {{0, 0}, {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

static void end_watch(void) { begin_watch(0); }
static unsigned long in_file(uintptr_t address) { return address; }

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *depth) {
    int interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    /* A return address may belong to the line after the call. */
    if (address) ADD(",%lu", in_file(address) - !interrupted);
    return ++*(int *)depth < DEEPEST ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void add_trace(void) {
    int depth = 0;
    _Unwind_Backtrace(add_frame, &depth);
}

static void fail(const char *fault_kind, const char *detail) {
    end_watch();
    report_fault(fault_kind, detail);
    _exit(1);
}

static void on_signal(int number) {
    /* The timer goes by the clock, and the bot may not have had the CPU all that time. */
    int left = number == SIGALRM ? microseconds_left() : 0;
    if (left) {
        begin_watch(left);
        return;
    }
    for (size_t index = 0; index < sizeof caught / sizeof *caught; index++)
        if (caught[index].number == number) fail(number == SIGALRM ? "late" : "crash", caught[index].name);
}

static void on_leaving(void) { fail("exit", ""); }

#ifdef __APPLE__
typedef int count_in, count_out;
#else
typedef size_t count_in;
typedef ssize_t count_out;
#endif

static count_out on_print(void *cookie, const char *text, count_in size) {
    keep_printed(text, size);
    if (printed_size > PRINTED_FLOOD) fail("flood", "");
    return size;
}

static count_out on_read(void *cookie, char *text, count_in size) { return fail("input", ""), 0; }

static void take_over_streams(void) {
    dup2(1, 2); /* standard error is a file, which a flood could fill */
#if defined(__APPLE__)
    stdout = stderr = fwopen(NULL, on_print);
    stdin = fropen(NULL, on_read);
#elif defined(__GLIBC__)
    stdout = stderr = fopencookie(NULL, "w", (cookie_io_functions_t){.write = on_print});
    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = on_read});
#endif
    setvbuf(stdout, NULL, _IONBF, 0);
}

static void catch_signals(void) {
    /* A stack of its own, since endless recursion leaves none. */
    static char spare[1 << 17];
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigaltstack(&stack, NULL);
    sigfillset(&action.sa_mask);
    for (size_t index = 0; index < sizeof caught / sizeof *caught; index++)
        sigaction(caught[index].number, &action, NULL);
}

static void prepare(unsigned seed) {
    if (!(channel = fdopen(dup(0), "r")) || !freopen("/dev/null", "r", stdin)) _exit(2);
    srandom(seed);
    take_over_streams();
    catch_signals();
    atexit(on_leaving);
}
