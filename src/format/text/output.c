/* A file is written under another name in its own folder, and renamed once it is complete. Renaming
 * is atomic, so a full disk or a kill leaves the old file as it was. */
#include "format/text/output.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_DRAFT_NAMES = 1000, NO_DESCRIPTOR = -1 };

struct destination {
    char path[PATH_MAX];  /* with symbolic links followed, so that they survive */
    char draft[PATH_MAX]; /* where the new content waits */
    struct stat old;
    bool exists, in_place;
    int held; /* the open descriptor that it leads to, or NO_DESCRIPTOR */
};

static omino_status cannot_write(const char *path, omino_error *error)
{
    const char *cause = errno == ENOENT ? "its folder does not exist" : strerror(errno);
    return om_fail(error, OMINO_IO_ERROR, "%s: cannot write it: %s", path, cause);
}

static bool fail_with(int code)
{
    errno = code;
    return false;
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 - path : 0;
}

/* Keeps the first `kept` characters of `path` and appends `tail`. */
static bool replace_tail(char path[PATH_MAX], size_t kept, const char *tail)
{
    if (kept + strlen(tail) >= PATH_MAX)
        return fail_with(ENAMETOOLONG);
    memcpy(path + kept, tail, strlen(tail) + 1);
    return true;
}

/* /dev/stdout and its like are links to such a name. */
static int descriptor_named(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < OM_LENGTH(folders); i++)
        if (strncmp(path, folders[i], strlen(folders[i])) == 0) {
            char *end;
            long number = strtol(path + strlen(folders[i]), &end, 10);
            return *end || number > INT_MAX ? NO_DESCRIPTOR : (int)number;
        }
    return NO_DESCRIPTOR;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. It stops at the
 * name of a descriptor. */
static bool follow_links(const char *start, char path[PATH_MAX])
{
    if (!replace_tail(path, 0, start))
        return false;
    for (int i = 0; i < MAX_LINKS; i++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target - 1);
        if (length < 0 || descriptor_named(path) != NO_DESCRIPTOR)
            return true;
        target[length] = '\0';
        if (!replace_tail(path, target[0] == '/' ? 0 : folder_length(path), target))
            return false;
    }
    return fail_with(ELOOP);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool writes_to(int descriptor, const struct stat *file)
{
    struct stat held;
    return fstat(descriptor, &held) == 0 && is_same_file(&held, file) &&
           (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

/* To open such a file again would give it a second offset, and each writer would overwrite the
 * other. To replace it would lose all that goes through the descriptor. */
static int find_held(const struct destination *to)
{
    if (to->exists && writes_to(STDOUT_FILENO, &to->old))
        return STDOUT_FILENO;
    if (to->exists && writes_to(STDERR_FILENO, &to->old))
        return STDERR_FILENO;
    return descriptor_named(to->path);
}

static bool find_destination(const char *path, struct destination *to)
{
    *to = (struct destination){.in_place = true, .held = STDOUT_FILENO};
    if (strcmp(path, "-") == 0)
        return true;
    to->exists = stat(path, &to->old) == 0;
    if (!to->exists && (errno != ENOENT || !*path))
        return false;
    if (to->exists && S_ISDIR(to->old.st_mode))
        return fail_with(EISDIR);
    if (!follow_links(path, to->path))
        return false;
    to->held = find_held(to);
    if (to->held != NO_DESCRIPTOR)
        return writes_to(to->held, &to->old) || fail_with(EBADF);
    to->in_place = to->exists && !S_ISREG(to->old.st_mode);
    return !to->exists || access(path, W_OK) == 0;
}

static int open_in_place(const char *path, const struct destination *to)
{
    if (to->held != NO_DESCRIPTOR)
        return fcntl(to->held, F_DUPFD_CLOEXEC, 0);
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

static bool name_draft(struct destination *to, int attempt)
{
    char name[48];
    snprintf(name, sizeof name, ".omino-%ld-%d.tmp", (long)getpid(), attempt);
    return replace_tail(to->draft, 0, to->path) &&
           replace_tail(to->draft, folder_length(to->path), name);
}

static int open_draft(struct destination *to)
{
    for (int attempt = 0; attempt < MAX_DRAFT_NAMES && name_draft(to, attempt); attempt++) {
        int descriptor =
            open(to->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, to->exists ? 0600 : 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

/* Only root may give a file away, and some file systems have no modes: neither stops a write. */
static void copy_permissions(int descriptor, const struct stat *old)
{
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (same_group ? 0777 : 0707));
}

static omino_status write_stream(FILE *file, const char *path, om_writer_fn *write_content,
                                 const void *content, omino_error *error)
{
    omino_status status = write_content(file, content, error);
    return fflush(file) != 0 || ferror(file) ? cannot_write(path, error) : status;
}

omino_status om_write_file(const char *path, om_writer_fn *write_content, const void *content,
                           omino_error *error)
{
    struct destination to;
    if (!find_destination(path, &to))
        return cannot_write(path, error);
    if (to.held == STDOUT_FILENO) {
        omino_status status = write_stream(stdout, "stdout", write_content, content, error);
        clearerr(stdout); /* the failure is reported once, here */
        return status;
    }
    int descriptor = to.in_place ? open_in_place(path, &to) : open_draft(&to);
    if (descriptor < 0)
        return cannot_write(path, error);
    FILE *file = fdopen(descriptor, "w");
    omino_status status =
        file ? write_stream(file, path, write_content, content, error) : om_no_memory(error);
    if (status == OMINO_OK && to.exists && !to.in_place) {
        copy_permissions(descriptor, &to.old);
        if (fsync(descriptor) != 0 && errno != EINVAL)
            status = cannot_write(path, error);
    }
    if ((file ? fclose(file) : close(descriptor)) != 0 && status == OMINO_OK)
        status = cannot_write(path, error);
    if (to.in_place)
        return status;
    if (status == OMINO_OK && rename(to.draft, to.path) != 0)
        status = cannot_write(path, error);
    if (status != OMINO_OK)
        unlink(to.draft);
    return status;
}

omino_status om_check_writable(const char *path, omino_error *error)
{
    struct destination to;
    if (!find_destination(path, &to))
        return cannot_write(path, error);
    if (to.in_place)
        return OMINO_OK;
    int descriptor = open_draft(&to);
    if (descriptor < 0)
        return cannot_write(path, error);
    close(descriptor);
    unlink(to.draft);
    return OMINO_OK;
}

bool om_is_stream(const char *path)
{
    struct destination to;
    return find_destination(path, &to) && to.held != NO_DESCRIPTOR;
}

bool om_would_replace(const char *path)
{
    struct destination to;
    return find_destination(path, &to) && to.exists && !to.in_place;
}

bool om_draft_path(const char *path, int others, char draft[PATH_MAX])
{
    struct destination to;
    return find_destination(path, &to) && !to.in_place && name_draft(&to, others) &&
           replace_tail(draft, 0, to.draft);
}

omino_status om_journal_open(struct om_journal *journal, const char *path, omino_error *error)
{
    struct destination to;
    int descriptor = find_destination(path, &to) ? open_in_place(path, &to) : -1;
    *journal = (struct om_journal){.path = strcmp(path, "-") == 0 ? "stdout" : path};
    if (descriptor < 0)
        return cannot_write(journal->path, error);
    journal->file = fdopen(descriptor, "w");
    if (journal->file)
        return OMINO_OK;
    close(descriptor);
    return om_no_memory(error);
}

void om_journal_flush(struct om_journal *journal)
{
    if ((fflush(journal->file) != 0 || ferror(journal->file)) && !journal->failure)
        journal->failure = errno;
}

omino_status om_journal_close(struct om_journal *journal, omino_error *error)
{
    om_journal_flush(journal);
    bool is_closed = fclose(journal->file) == 0;
    if (journal->failure)
        errno = journal->failure;
    return is_closed && !journal->failure ? OMINO_OK : cannot_write(journal->path, error);
}

static bool find_folder(const char *path, struct stat *folder)
{
    char dot[PATH_MAX];
    return replace_tail(dot, 0, path) && replace_tail(dot, folder_length(path), ".") &&
           stat(dot, folder) == 0;
}

bool om_same_place(const char *first, const char *second)
{
    struct destination a, b;
    if (!first || !second || !find_destination(first, &a) || !find_destination(second, &b) ||
        (a.in_place && b.in_place))
        return false;
    if (a.exists || b.exists)
        return a.exists && b.exists && is_same_file(&a.old, &b.old);
    struct stat folder_a, folder_b;
    return find_folder(a.path, &folder_a) && find_folder(b.path, &folder_b) &&
           is_same_file(&folder_a, &folder_b) &&
           strcmp(a.path + folder_length(a.path), b.path + folder_length(b.path)) == 0;
}

bool om_has_ending(const char *path, const char *ending)
{
    size_t length = strlen(path), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}
