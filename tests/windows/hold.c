/* usage: hold.exe none|read|write FILE
 * Holds the file open, and lets others do no more than that with it, until its input ends. With a
 * third argument, it first saves that file's content into it, as an editor that keeps its file. */
#include <stdio.h>
#include <windows.h>

static BOOL save(HANDLE file, const wchar_t *path) {
    static char content[1 << 22];
    DWORD size = 0;
    HANDLE other = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    BOOL is_read = ReadFile(other, content, sizeof content, &size, NULL);
    CloseHandle(other);
    return is_read && WriteFile(file, content, size, &size, NULL) && SetEndOfFile(file);
}

int wmain(int count, wchar_t **arguments) {
    if (count < 3) {
        return 2;
    }
    DWORD shared = 0;
    if (wcscmp(arguments[1], L"read") == 0) {
        shared = FILE_SHARE_READ;
    } else if (wcscmp(arguments[1], L"write") == 0) {
        shared = FILE_SHARE_READ | FILE_SHARE_WRITE;
    }
    DWORD access = count > 3 ? GENERIC_READ | GENERIC_WRITE : GENERIC_READ;
    HANDLE file = INVALID_HANDLE_VALUE;
    /* strlint may be reading the file at this moment. */
    for (int tries = 0; file == INVALID_HANDLE_VALUE && tries < 100; tries++) {
        Sleep(tries == 0 ? 0 : 50);
        file = CreateFileW(arguments[2], access, shared, NULL, OPEN_EXISTING, 0, NULL);
    }
    if (file == INVALID_HANDLE_VALUE || (count > 3 && !save(file, arguments[3]))) {
        return 1;
    }
    puts("held");
    fflush(stdout);
    while (getchar() != EOF) {
    }
    CloseHandle(file);
    return 0;
}
