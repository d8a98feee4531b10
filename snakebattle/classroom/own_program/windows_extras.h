
/* This is added to the stand-in for windows.h, because in a whole program the clock and the keys have to act. */
#if defined(SNAKEBATTLE_WINDOWS_H) && !defined(SNAKEBATTLE_WINDOWS_EXTRAS_H)
#define SNAKEBATTLE_WINDOWS_EXTRAS_H

#ifdef __cplusplus
extern "C" {
#endif
extern int snakebattle_rand_max;
int snakebattle_poll_keys(void);
int snakebattle_wait(long long microseconds);
long long snakebattle_read_clock(void);
#ifdef __cplusplus
}
#endif

#undef GetAsyncKeyState
#undef GetTickCount
#undef Sleep
#define GetAsyncKeyState(key) snakebattle_poll_keys()
#define GetTickCount() ((DWORD)(snakebattle_read_clock() / 1000))
#define Sleep(milliseconds) snakebattle_wait((milliseconds) * 1000LL)

/* On Windows the random numbers are small, so code that was written there may say 15 * rand(). */
#undef RAND_MAX
#define RAND_MAX 32767
__attribute__((constructor(102))) static void snakebattle_set_rand_max(void) { snakebattle_rand_max = RAND_MAX; }
#endif
