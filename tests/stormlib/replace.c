/* Copies a map, and has StormLib replace the copy's scenario with itself, compressed with PKWARE.
 * It is the benchmark's yardstick for writing.
 *
 *   replace MAP COPY
 */
#include <StormLib.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAME_LOCALE = 0x409, BUFFER = 1 << 16 };

static const char scenario[] = "staredit\\scenario.chk";

static bool copy_file(const char *from, const char *to) {
    static char buffer[BUFFER];
    FILE *in = fopen(from, "rb");
    FILE *out = fopen(to, "wb");
    bool ok = in != NULL && out != NULL;
    while (ok && !feof(in)) {
        size_t len = fread(buffer, 1, sizeof buffer, in);
        ok = !ferror(in) && fwrite(buffer, 1, len, out) == len;
    }
    ok = in != NULL && fclose(in) == 0 && ok;
    return out != NULL && fclose(out) == 0 && ok;
}

static bool replace(HANDLE archive) {
    HANDLE file = NULL;
    if (!SFileOpenFileEx(archive, scenario, SFILE_OPEN_FROM_MPQ, &file)) {
        return false;
    }
    DWORD size = SFileGetFileSize(file, NULL);
    DWORD len = 0;
    LCID locale = 0;
    char *bytes = malloc((size_t)size + 1);
    bool ok = bytes != NULL && SFileReadFile(file, bytes, size, &len, NULL) &&
              SFileGetFileInfo(file, SFileInfoLocale, &locale, sizeof(DWORD), NULL);
    SFileCloseFile(file);
    DWORD flags = MPQ_FILE_COMPRESS | MPQ_FILE_REPLACEEXISTING;
    ok = ok && SFileCreateFile(archive, scenario, 0, len, locale, flags, &file) &&
         SFileWriteFile(file, bytes, len, MPQ_COMPRESSION_PKWARE) && SFileFinishFile(file);
    free(bytes);
    return ok;
}

int main(int argc, char **argv) {
    HANDLE archive = NULL;
    SFileSetLocale(GAME_LOCALE);
    if (argc != 3 || !copy_file(argv[1], argv[2]) || !SFileOpenArchive(argv[2], 0, 0, &archive)) {
        return 1;
    }
    bool ok = replace(archive);
    return SFileCloseArchive(archive) && ok ? 0 : 1;
}
