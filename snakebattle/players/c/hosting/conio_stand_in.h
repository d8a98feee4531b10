/* Stands in for conio.h. C lets a call go undeclared, and C++ does not. */
#ifdef __cplusplus
extern "C" int getch(void), _getch(void), getche(void), kbhit(void), _kbhit(void);
#endif
