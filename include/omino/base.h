/* What every job shares: statuses, errors, runs and buffers. */
#ifndef OMINO_BASE_H
#define OMINO_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define OMINO_API extern "C" __attribute__((visibility("default")))
#else
#define OMINO_API __attribute__((visibility("default")))
#endif

typedef enum omino_status {
    OMINO_OK = 0,
    OMINO_BAD_INPUT = 1,
    OMINO_NO_MEMORY = 2,
    OMINO_IO_ERROR = 3,
    OMINO_UNSUPPORTED = 4, /* this build lacks a library that the call needs */
    OMINO_IMPOSSIBLE = 5,  /* the answer is no, and that is proved */
    OMINO_LIMIT = 6,       /* a limit ended the run without an answer */
    OMINO_CANCELLED = 7    /* the progress callback ended the run without an answer */
} omino_status;

/* A call that does not return OMINO_OK leaves one line here that names the cause. NULL for a
 * pointer that it needs is OMINO_BAD_INPUT; a call without a status then gives 0 or NULL.
 *
 * The line names an option by its field, as in "try `invert`". The bytes after its end are the
 * library's, so copy the whole struct if omino_spell_error() is to follow. */
typedef struct omino_error {
    char message[512];
} omino_error;

/* A note is one line of UTF-8, such as "a.txt:1: skipped as a title: 'Heart'". It tells of a line
 * that a reader skipped, or of how it took what could mean two things. It is valid during the call,
 * which is on the caller's thread. */
typedef void omino_note_fn(const char *note, void *context);

/* Where a reader sends its notes. */
typedef struct omino_notes {
    omino_note_fn *take;
    void *context; /* handed to `take` */
} omino_notes;

/* How a front end writes the options that a message names. A name is the word that the command and
 * Python share, such as "invert" or "resize". No message holds a control character, so a front end
 * with labels of its own can mark the names with one, and split the line there. */
typedef struct omino_spelling {
    const char *before, *after; /* go round each name; NULL: nothing */
    omino_notes notes;          /* where omino_spell_note() sends a note */
} omino_spelling;

/* Rewrites the options in the message of a call that failed, and no other text. */
OMINO_API void omino_spell_error(omino_error *error, const omino_spelling *spelling);

/* The same for notes: give a reader the omino_notes {omino_spell_note, &spelling}. It takes only
 * what a reader hands to it, and no copy of that. */
OMINO_API void omino_spell_note(const char *note, void *spelling);

typedef struct omino_progress {
    const char *stage;    /* a few words, such as "pruning" */
    uint64_t done, total; /* within the stage; total is 0 when it is not known */
    double seconds;       /* since the call began */
} omino_progress;

/* Called some 20 times a second, always on the caller's thread. Return false to cancel. */
typedef bool omino_progress_fn(const omino_progress *progress, void *context);

/* How a long call runs. A seed fixes its result on any thread count and any processor, unless the
 * clock or the callback ends it.
 *
 * As in every struct of options that starts with `size`, new fields go last and default to zero, so
 * a program built against a shorter struct keeps its behaviour. A longer struct whose tail is not
 * zero asks for something that this library does not know, and is refused. */
typedef struct omino_run {
    uint32_t size;
    uint32_t threads; /* 0: the cores that the process may use */
    uint64_t seed;
    uint64_t work;  /* the budget in counted steps, to tile or to pack; 0: the default */
    double seconds; /* a limit on wall time; 0: the call's default */
    omino_progress_fn *progress;
    void *context; /* handed to `progress` */
} omino_run;

/* clang-format off */
#define OMINO_RUN_DEFAULTS \
    {.size = sizeof(omino_run), .threads = 0, .seed = 1, .work = 0, .seconds = 0, \
     .progress = NULL, .context = NULL}
/* clang-format on */

/* What a call has written to memory. A zero byte follows `data`, so text is a string. The library
 * owns this struct, and may add fields. */
typedef struct omino_buffer {
    char *data;
    size_t size;
} omino_buffer;

/* Accepts NULL. */
OMINO_API void omino_buffer_free(omino_buffer *buffer);

/* The library's version, such as "1.2.3". */
OMINO_API const char *omino_version(void);

#endif
