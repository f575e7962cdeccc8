/* Reads a map with StormLib: the second reader for `fix`, and the benchmark's yardstick.
 *
 *   extract MAP            unpacks the scenario and throws it away
 *   extract MAP FOLDER     writes it to FOLDER/scenario, and each other member to FOLDER/<block>
 */
#include <StormLib.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAME_LOCALE = 0x409, LONGEST_PATH = 4096 };

/* Returns the member's block index, or -1. `path` may be null. */
static long extract(HANDLE archive, const char *member, const char *path) {
    HANDLE file = NULL;
    if (!SFileOpenFileEx(archive, member, SFILE_OPEN_FROM_MPQ, &file)) {
        return -1;
    }
    DWORD size = SFileGetFileSize(file, NULL);
    DWORD block = 0;
    DWORD len = 0;
    char *bytes = malloc((size_t)size + 1);
    bool ok = bytes != NULL &&
              SFileGetFileInfo(file, SFileInfoFileIndex, &block, sizeof block, NULL) &&
              (SFileReadFile(file, bytes, size, &len, NULL) || len > 0);
    if (ok && path != NULL) {
        FILE *out = fopen(path, "wb");
        ok = out != NULL && fwrite(bytes, 1, len, out) == len;
        ok = out != NULL && fclose(out) == 0 && ok;
    }
    free(bytes);
    SFileCloseFile(file);
    return ok ? (long)block : -1;
}

/* By block index, so that members which no listfile names are found too. */
static void extract_others(HANDLE archive, long scenario, const char *folder) {
    DWORD blocks = 0;
    SFileGetFileInfo(archive, SFileMpqBlockTableSize, &blocks, sizeof blocks, NULL);
    long attributes = extract(archive, "(attributes)", NULL);
    for (long block = 0; block < (long)blocks; block++) {
        char member[LONGEST_PATH];
        char path[LONGEST_PATH];
        snprintf(member, sizeof member, "File%08ld.xxx", block);
        snprintf(path, sizeof path, "%s/%ld", folder, block);
        if (block != scenario && block != attributes) {
            extract(archive, member, path);
        }
    }
}

int main(int argc, char **argv) {
    const char *folder = argc > 2 ? argv[2] : NULL;
    DWORD flags = STREAM_FLAG_READ_ONLY | MPQ_OPEN_NO_LISTFILE | MPQ_OPEN_NO_ATTRIBUTES;
    HANDLE archive = NULL;
    SFileSetLocale(GAME_LOCALE);
    if (argc < 2 || !SFileOpenArchive(argv[1], 0, flags, &archive)) {
        return 1;
    }
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s/scenario", folder != NULL ? folder : "");
    long scenario = extract(archive, "staredit\\scenario.chk", folder != NULL ? path : NULL);
    if (scenario >= 0 && folder != NULL) {
        extract_others(archive, scenario, folder);
    }
    SFileCloseArchive(archive);
    return scenario >= 0 ? 0 : 1;
}
