/* Stands in for windows.h, so that a lab written on Windows compiles. Nothing here acts. */
#if defined(SNAKEBATTLE_HOST)
#include_next <windows.h>
#elif !defined(SNAKEBATTLE_WINDOWS_H)
#define SNAKEBATTLE_WINDOWS_H
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef short SHORT;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT, DWORD;
typedef struct { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

enum { STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11, CP_UTF8 = 65001 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };
enum { VK_RETURN = 13, VK_ESCAPE = 27, VK_SPACE = 32, VK_LEFT = 37, VK_UP, VK_RIGHT, VK_DOWN };

#ifndef __cplusplus
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
#define TRUE 1
#define FALSE 0
#undef Sleep
#define Sleep(...) ((void)0)
#define Beep(...) 0
#define GetStdHandle(...) NULL
#define GetAsyncKeyState(...) 0
#define GetTickCount() 0
#define GetConsoleCursorInfo(...) 0
#define GetConsoleScreenBufferInfo(...) 0
#define SetConsoleCursorInfo(...) 0
#define SetConsoleCursorPosition(...) 0
#define SetConsoleOutputCP(...) 0
#define SetConsoleTextAttribute(...) 0
#define SetConsoleTitle(...) 0
#endif
