/* Messages, and the options that they name.
 *
 * The text of a message is for a C program to print. Where it names options, the spare bytes after
 * it say so, and a front end respells just those places:
 *
 *     use `forbid` T \0 ... {start 4, length 8, "forbid"} 1
 *
 * The last byte of an omino_error counts the mentions before it. A text that fills the whole array
 * ends there with its NUL, which is the count 0. Mentions are found in the format and never in what
 * is formatted, so no file name can pass for an option. */
#include "base/error.h"

#include "base/bits.h"
#include "base/utf8.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = sizeof(omino_error), MOST_MENTIONS = 4 };

struct mention {
    uint16_t start, length; /* in the text */
    char name[16];
};

/* An omino_error, unpacked. */
struct line {
    char text[LINE_SIZE];
    size_t length;
    struct mention mentions[MOST_MENTIONS];
    int count;
};

/* Where the first of `count` mentions lies in an omino_error. */
static size_t mentions_offset(int count)
{
    return LINE_SIZE - 1 - count * sizeof(struct mention);
}

/* Adds as many whole characters as fit. */
static void add_text(struct line *line, const char *text, size_t length)
{
    size_t kept = OM_MIN(length, LINE_SIZE - 1 - line->length);
    while (kept && kept < length && (text[kept] & 0xc0) == 0x80)
        kept--;
    memcpy(line->text + line->length, text, kept);
    line->length += kept;
    line->text[line->length] = '\0';
}

static void add_string(struct line *line, const char *text)
{
    add_text(line, text, strlen(text));
}

static void add_printable(struct line *line, const char *text)
{
    om_copy_printable(line->text + line->length, LINE_SIZE - line->length, text);
    line->length = strlen(line->text);
}

static void add_mention(struct line *line, struct mention mention)
{
    assert(line->count < MOST_MENTIONS);
    if (mention.start + mention.length <= (int)line->length)
        line->mentions[line->count++] = mention;
}

static void add_option(struct line *line, const char *name, const char *name_in_c)
{
    struct mention mention = {(uint16_t)line->length, (uint16_t)(strlen(name_in_c) + 2)};
    assert(strlen(name) < sizeof mention.name);
    om_copy_printable(mention.name, sizeof mention.name, name);
    add_string(line, "`");
    add_string(line, name_in_c);
    add_string(line, "`");
    add_mention(line, mention);
}

/* Bytes that a caller has written over the message give no mention outside its text. */
static void add_error(struct line *line, const omino_error *error)
{
    size_t shift = line->length, end = 0;
    add_text(line, error->message, strnlen(error->message, LINE_SIZE - 1));
    int count = (unsigned char)error->message[LINE_SIZE - 1];
    for (; count > 0 && count <= MOST_MENTIONS; count--) {
        struct mention mention;
        memcpy(&mention, error->message + mentions_offset(count), sizeof mention);
        if (mention.start < end || mention.start >= LINE_SIZE)
            return;
        end = mention.start + mention.length;
        mention.start += (uint16_t)shift;
        mention.name[sizeof mention.name - 1] = '\0';
        add_mention(line, mention);
    }
}

/* The length of what the first `length` characters of a format give. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static size_t formatted_length(const char *format, size_t length, va_list arguments)
{
    char start[LINE_SIZE];
    assert(length < sizeof start);
    memcpy(start, format, length);
    start[length] = '\0';
    va_list copy;
    va_copy(copy, arguments);
    int formatted = vsnprintf(NULL, 0, start, copy);
    va_end(copy);
    return (size_t)formatted;
}
#pragma GCC diagnostic pop

OM_VPRINTF(2) static void add_formatted(struct line *line, const char *format, va_list arguments)
{
    char text[2 * LINE_SIZE], *rest = text; /* longer, as an option with two names shrinks */
    va_list copy;
    va_copy(copy, arguments);
    vsnprintf(text, sizeof text, format, copy);
    va_end(copy);
    for (const char *at = format; (at = strchr(at, '`')); at++) {
        size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_-|,");
        if (!length || at[length + 1] != '`')
            continue;
        size_t offset = formatted_length(format, at - format, arguments);
        if (offset >= sizeof text - length - 2)
            break;
        char *name = text + offset + 1;
        name[-1] = name[length] = '\0';
        char *bar = strchr(name, '|');
        if (bar)
            *bar = '\0';
        add_printable(line, rest);
        add_option(line, name, bar ? bar + 1 : name);
        rest = name + length + 1;
        at += length + 1;
    }
    add_printable(line, rest);
}

static void pack(const struct line *line, omino_error *error)
{
    int count = line->count;
    while (count && line->mentions[count - 1].start + line->mentions[count - 1].length >=
                        (int)mentions_offset(count))
        count--;
    size_t length = count ? OM_MIN(line->length, mentions_offset(count) - 1) : line->length;
    while ((line->text[length] & 0xc0) == 0x80)
        length--;
    *error = (omino_error){0};
    memcpy(error->message, line->text, length);
    memcpy(error->message + mentions_offset(count), line->mentions, count * sizeof(struct mention));
    error->message[LINE_SIZE - 1] = (char)count;
}

void om_error_vset(omino_error *error, const char *format, va_list arguments)
{
    if (!error)
        return;
    struct line line = {0};
    add_formatted(&line, format, arguments);
    pack(&line, error);
}

void om_error_set(omino_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    om_error_vset(error, format, arguments);
    va_end(arguments);
}

void om_error_prepend(omino_error *error, const char *format, ...)
{
    if (!error)
        return;
    struct line line = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&line, format, arguments);
    va_end(arguments);
    add_error(&line, error);
    pack(&line, error);
}

void om_error_append(omino_error *error, const char *format, ...)
{
    if (!error)
        return;
    struct line line = {0};
    add_error(&line, error);
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&line, format, arguments);
    va_end(arguments);
    pack(&line, error);
}

void om_send_note(const omino_notes *notes, const omino_error *note)
{
    if (notes && notes->take)
        notes->take(note->message, notes->context);
}

void om_note(const omino_notes *notes, const char *format, ...)
{
    omino_error note;
    va_list arguments;
    va_start(arguments, format);
    om_error_vset(&note, format, arguments);
    va_end(arguments);
    om_send_note(notes, &note);
}

void omino_spell_error(omino_error *error, const omino_spelling *spelling)
{
    if (!error || !spelling)
        return;
    struct line line = {0}, spelled = {0};
    add_error(&line, error);
    size_t done = 0;
    for (int i = 0; i < line.count; i++) {
        add_text(&spelled, line.text + done, line.mentions[i].start - done);
        add_string(&spelled, spelling->before ? spelling->before : "");
        add_string(&spelled, line.mentions[i].name);
        add_string(&spelled, spelling->after ? spelling->after : "");
        done = line.mentions[i].start + line.mentions[i].length;
    }
    add_string(&spelled, line.text + done);
    pack(&spelled, error);
}

/* Every note is the message of an omino_error: see om_send_note(). */
void omino_spell_note(const char *note, void *spelling)
{
    if (!note || !spelling)
        return;
    omino_error spelled;
    memcpy(&spelled, note, sizeof spelled);
    omino_spell_error(&spelled, spelling);
    om_send_note(&((const omino_spelling *)spelling)->notes, &spelled);
}
