/*
 * Calls an entry stub as a C program would, and checks that it keeps the calling convention. The arguments are the file of
 * code, the stub's offset, the offsets in the code of what the stub jumps to and of the stub that stops, the offsets in the
 * context that hold those two addresses, and the library and function that flush the instruction cache ("-" for none).
 */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CODE_BYTES = 1 << 20, CONTEXT_WORDS = 1 << 12, KEPT = 32 };

/* In the target's caller.s. The call loads every register that a callee must keep from `before`, and later stores it. */
long checked_call(void *function, void *argument, const uint64_t *before, uint64_t *after);
void probe(void);

/* The probe runs inside the stub: it notes how far the stack pointer is out of line, and goes on to `onward`. */
uint64_t misalignment = -1;
void *onward;

static void *context[CONTEXT_WORDS];

int main(int count, char **arguments) {
    FILE *file = count == 9 ? fopen(arguments[1], "rb") : NULL;
    char *code = mmap(NULL, CODE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (file == NULL || code == MAP_FAILED) return 2;
    size_t bytes = fread(code, 1, CODE_BYTES, file);
    if (mprotect(code, bytes, PROT_READ | PROT_EXEC) != 0) return 2;
    if (strcmp(arguments[8], "-") != 0) {
        void *library = dlopen(strcmp(arguments[7], "-") == 0 ? NULL : arguments[7], RTLD_NOW);
        void (*flush)(char *, char *, long) = dlsym(library, arguments[8]);
        if (library == NULL || flush == NULL) return 3;
        flush(code, code + bytes, 0);
    }
    onward = code + atoi(arguments[3]);
    context[atoi(arguments[5]) / sizeof(void *)] = probe;
    context[atoi(arguments[6]) / sizeof(void *)] = code + atoi(arguments[4]);

    uint64_t before[KEPT], after[KEPT];
    for (int i = 0; i < KEPT; i++) after[i] = before[i] = 0x0123456789abcdef * (i + 1);
    long result = checked_call(code + atoi(arguments[2]), context, before, after);
    for (int i = 0; i < KEPT; i++) {
        if (before[i] != after[i]) printf("kept register %d changed\n", i);
    }
    printf("result %ld, stack out of line by %d\n", result, (int) misalignment);
    return 0;
}
