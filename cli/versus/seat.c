#include "versus/seat.h"

#include "interrupt.h"
#include "report.h"

#include "base/error.h"
#include "base/run.h"
#include "base/utf8.h"
#include "format/text/command_line.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES_IN_A_TURN = VERSUS_LONGEST_LINE };

static const double seconds_to_exit = 0.5, seconds_between_polls = 0.1;

enum hearing { HEARD, SILENT, FAILED };

/* What a bot says is flushed only before the next wait, so that a talkative one loses no time. */
static void flush_log(const struct versus_seat *seat)
{
    if (seat->conditions->log)
        om_journal_flush(seat->conditions->log);
}

void versus_seat_log(const struct versus_seat *seat, char mark, struct om_span line)
{
    if (!seat->conditions->log)
        return;
    FILE *log = seat->conditions->log->file;
    fprintf(log, "%.6f %d %c ", om_clock() - seat->conditions->started, seat->number, mark);
    line.length -= line.length && line.text[line.length - 1] == '\r';
    for (size_t i = 0; i < line.length; i++) {
        unsigned char byte = line.text[i];
        bool is_json_space = byte == '\t' || byte == '\r';
        putc_unlocked(byte >= ' ' ? byte : is_json_space ? ' ' : '?', log);
    }
    fputc('\n', log);
    if (mark == '<' || mark == '#')
        flush_log(seat);
}

/* For a bot whose fault has been set. */
static bool dismiss(struct versus_seat *seat)
{
    versus_end(&seat->process, 0);
    return false;
}

static void take_stderr(struct versus_seat *seat)
{
    for (struct om_span line; versus_take_line(&seat->process.outputs[VERSUS_STDERR], &line);) {
        versus_seat_log(seat, '!', line);
        if (line.length)
            snprintf(seat->last_words, sizeof seat->last_words, "; its last words: %.*s",
                     (int)OM_MIN(line.length, sizeof seat->last_words), line.text);
    }
}

/* For a bot that has closed a pipe, which it usually does by dying. */
static bool bury(struct versus_seat *seat, const char *if_alive)
{
    struct versus_lines *errors = &seat->process.outputs[VERSUS_STDERR];
    double until = om_clock() + seconds_between_polls;
    while (!errors->has_ended && seat->heard < MOST_BYTES_IN_A_TURN &&
           versus_wait(errors, 1, until) == 0) {
        seat->heard += versus_read(errors);
        take_stderr(seat);
    }
    bool has_died = versus_end(&seat->process, seconds_between_polls);
    om_error_set(&seat->fault, "it %s%s", has_died ? seat->process.ending : if_alive,
                 seat->last_words);
    return dismiss(seat);
}

/* SILENT for a line that is neither of the wanted type nor an `error`. */
static enum hearing judge_line(struct versus_seat *seat, struct om_span line,
                               enum om_message_type wanted, struct om_message *message)
{
    versus_seat_log(seat, '>', line);
    omino_error error;
    omino_status status = om_read_message(line.text, line.length, message, &error);
    if (status == OMINO_NO_MEMORY) /* which is no fault of the bot */
        cli_require(status, &error);
    bool is_sound = status == OMINO_OK;
    bool is_wanted = message->type == wanted && wanted != OM_UNKNOWN_MESSAGE;
    *seat->ignored = '\0';
    if (is_wanted && is_sound)
        return HEARD;
    if (!is_wanted && message->type != OM_ERROR_MESSAGE) {
        if (!is_sound)
            snprintf(seat->ignored, sizeof seat->ignored, "; its last line was ignored: %.120s",
                     error.message);
        return SILENT;
    }
    if (is_wanted)
        om_error_set(&seat->fault, "its reply is malformed: %s", error.message);
    else
        om_error_set(&seat->fault, "it reported the error '%s'", message->text);
    dismiss(seat);
    return FAILED;
}

/* Reads until a message of the wanted type or an `error` comes. Others are only logged. */
static enum hearing hear(struct versus_seat *seat, enum om_message_type wanted, double deadline,
                         struct om_message *message)
{
    struct versus_lines *outputs = seat->process.outputs;
    for (bool is_late = false; !cli_interrupted();) {
        for (struct om_span line; versus_take_line(&outputs[VERSUS_STDOUT], &line);) {
            enum hearing hearing = judge_line(seat, line, wanted, message);
            if (hearing != SILENT)
                return hearing;
        }
        if (outputs[VERSUS_STDOUT].has_ended) {
            bury(seat, "closed its output");
            return FAILED;
        }
        if (seat->heard > MOST_BYTES_IN_A_TURN) {
            om_error_set(&seat->fault, "it flooded the referee with more than 1 MiB in a turn");
            dismiss(seat);
            return FAILED;
        }
        if (is_late)
            break;
        flush_log(seat);
        int ready = versus_wait(outputs, VERSUS_OUTPUTS,
                                fmin(deadline, om_clock() + seconds_between_polls));
        if (ready >= 0)
            seat->heard += versus_read(&outputs[ready]);
        take_stderr(seat);
        is_late = om_clock() >= deadline;
    }
    return SILENT;
}

static bool expect(struct versus_seat *seat, enum om_message_type wanted, double deadline,
                   struct om_message *message)
{
    enum hearing hearing = hear(seat, wanted, deadline, message);
    if (hearing != SILENT)
        return hearing == HEARD;
    bool says_why = *seat->ignored || *seat->last_words;
    om_error_set(&seat->fault, "it sent no '%s' within %g s%s%s%s", om_message_name(wanted),
                 seat->conditions->time.timeout, seat->ignored, seat->last_words,
                 says_why ? "" : "; does it end each message with a line break, and flush it?");
    return dismiss(seat);
}

/* A suggestion that comes unasked is dropped, or every later one would be a move behind. */
static bool let_think(struct versus_seat *seat, double until)
{
    struct om_message ignored;
    return hear(seat, OM_UNKNOWN_MESSAGE, until, &ignored) != FAILED;
}

void versus_seat_post(struct versus_seat *seat, const struct om_message *message)
{
    om_write_message(seat->mail, message);
}

static bool send_mail(struct versus_seat *seat, double deadline)
{
    fflush(seat->mail);
    assert(!ferror(seat->mail));
    const char *text = seat->mail_text, *end = text + ftell(seat->mail);
    rewind(seat->mail);
    for (const char *at = text; seat->conditions->log && at < end;) {
        struct om_span line = {at, strcspn(at, "\n")};
        versus_seat_log(seat, '<', line);
        at += line.length + 1;
    }
    return versus_write(&seat->process, text, end - text, deadline) ||
           bury(seat, "stopped reading its input");
}

static bool send_plain(struct versus_seat *seat, enum om_message_type type, double deadline)
{
    versus_seat_post(seat, &(struct om_message){type});
    return send_mail(seat, deadline);
}

static omino_status launch(struct versus_seat *seat, omino_error *error)
{
    seat->is_ready = false;
    seat->heard = 0;
    *seat->last_words = *seat->ignored = '\0';
    rewind(seat->mail);
    return versus_launch(&seat->process, seat->words, seat->conditions->core, error);
}

omino_status versus_seat_take(struct versus_seat *seat, const char *command, omino_error *error)
{
    OM_TRY(om_split_command(command, &seat->words, error));
    const char *slash = strrchr(seat->words[0], '/');
    om_copy_printable(seat->name, sizeof seat->name, slash ? slash + 1 : seat->words[0]);
    seat->mail = fmemopen(seat->mail_text, sizeof seat->mail_text, "w");
    return seat->mail ? launch(seat, error) : om_no_memory(error);
}

bool versus_seat_ready(struct versus_seat *seat)
{
    if (!seat->process.id && launch(seat, &seat->fault) != OMINO_OK)
        return false;
    if (seat->is_ready)
        return true;
    struct om_message message;
    double deadline = om_clock() + seat->conditions->time.timeout;
    if (!expect(seat, OM_INFO_MESSAGE, deadline, &message))
        return false;
    if (*message.text)
        snprintf(seat->name, sizeof seat->name, "%s", message.text);
    deadline = om_clock() + seat->conditions->time.timeout;
    versus_seat_post(seat, &(struct om_message){OM_RULES_MESSAGE, seat->conditions->rules,
                                                seat->conditions->states_rule_set});
    seat->is_ready =
        send_mail(seat, deadline) && expect(seat, OM_READY_MESSAGE, deadline, &message);
    versus_let_run(&seat->process, false);
    return seat->is_ready;
}

bool versus_seat_ask(struct versus_seat *seat, struct om_message *suggestion)
{
    struct om_turn_clock *clock = &seat->clock;
    seat->heard = 0;
    om_turn_start(clock, seat->conditions->time, om_clock());
    if (!send_mail(seat, om_turn_deadline(clock, clock->started)))
        return false;
    versus_let_run(&seat->process, true);
    do {
        if (!let_think(seat, clock->ask_at))
            return false;
        double deadline = om_turn_deadline(clock, om_clock());
        if (!send_plain(seat, OM_SUGGEST_MESSAGE, deadline) ||
            !expect(seat, OM_SUGGESTION_MESSAGE, deadline, suggestion))
            return false;
    } while (!suggestion->move_count && om_turn_ask_again(clock, om_clock()));
    versus_let_run(&seat->process, false);
    if (suggestion->move_count) {
        om_turn_end(clock, om_clock());
        seat->nodes += suggestion->nodes;
    }
    return true;
}

void versus_seat_leave(struct versus_seat *seat)
{
    if (seat->process.id) {
        versus_let_run(&seat->process, true);
        send_plain(seat, OM_QUIT_MESSAGE, om_clock() + seconds_to_exit);
    }
    versus_end(&seat->process, seconds_to_exit);
    if (seat->mail)
        fclose(seat->mail);
    free(seat->words);
}
