/* A file is written under another name in its own folder, and renamed once it is complete. Renaming
 * is atomic, so a full disk or a kill leaves the old file as it was. */
#include "format/text/output.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_DRAFT_NAMES = 1000 };

struct destination {
    char path[PATH_MAX];  /* with symbolic links followed, so that they survive */
    char draft[PATH_MAX]; /* where the new content waits */
    struct stat old;
    bool exists, in_place;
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

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_MAX])
{
    for (int i = 0; i < MAX_LINKS; i++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target - 1);
        if (length < 0)
            return true;
        target[length] = '\0';
        if (!replace_tail(path, target[0] == '/' ? 0 : folder_length(path), target))
            return false;
    }
    return fail_with(ELOOP);
}

static bool names_a_descriptor(const char *path)
{
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
}

static bool find_destination(const char *path, struct destination *to)
{
    to->exists = stat(path, &to->old) == 0;
    if (!to->exists && (errno != ENOENT || !*path))
        return false;
    if (to->exists && S_ISDIR(to->old.st_mode))
        return fail_with(EISDIR);
    if (to->exists && access(path, W_OK) != 0)
        return false;
    to->in_place = to->exists && (!S_ISREG(to->old.st_mode) || names_a_descriptor(path));
    return to->in_place || (replace_tail(to->path, 0, path) && follow_links(to->path));
}

static int open_draft(struct destination *to)
{
    memcpy(to->draft, to->path, strlen(to->path) + 1);
    for (int attempt = 0; attempt < MAX_DRAFT_NAMES; attempt++) {
        char name[48];
        snprintf(name, sizeof name, ".omino-%ld-%d.tmp", (long)getpid(), attempt);
        if (!replace_tail(to->draft, folder_length(to->path), name))
            break;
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
    if (strcmp(path, "-") == 0) {
        omino_status status = write_stream(stdout, "stdout", write_content, content, error);
        clearerr(stdout); /* the failure is reported once, here */
        return status;
    }
    struct destination to;
    if (!find_destination(path, &to))
        return cannot_write(path, error);
    int descriptor = to.in_place ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : open_draft(&to);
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
    if (strcmp(path, "-") == 0)
        return OMINO_OK;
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

/* Finds the folder that holds `path`, and gives the name within it; NULL if there is none. */
static const char *locate(const char *path, struct stat *folder)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char dot[4096];
    snprintf(dot, sizeof dot, "%.*s.", (int)(name - path), path);
    return stat(dot, folder) == 0 ? name : NULL;
}

bool om_same_place(const char *a, const char *b)
{
    struct stat folders[2];
    if (!a || !b || !(a = locate(a, &folders[0])) || !(b = locate(b, &folders[1])))
        return false;
    return folders[0].st_dev == folders[1].st_dev && folders[0].st_ino == folders[1].st_ino &&
           strcmp(a, b) == 0;
}

bool om_has_ending(const char *path, const char *ending)
{
    size_t length = strlen(path), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}
