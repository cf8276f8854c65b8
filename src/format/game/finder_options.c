#include "format/game/finder_options.h"

#include "format/fumen/quiz.h"

#include <string.h>

static struct om_span next_word(const char **at)
{
    const char *start = om_skip_spaces(*at);
    *at = start + strcspn(start, " \t");
    return (struct om_span){start, *at - start};
}

static int count_in(struct om_span word)
{
    bool is_count = word.length <= 2 && strspn(word.text, "0123456789") == word.length;
    return is_count ? (int)strtol(word.text, NULL, 10) : 0;
}

/* Letter case counts: -P is the page, and -h the help. */
static bool is_option(struct om_span word, char letter, const char *name)
{
    if (word.length < 2 || word.text[0] != '-')
        return false;
    if (word.text[1] == '-')
        return om_span_is((struct om_span){word.text + 2, word.length - 2}, name);
    return word.length == 2 && word.text[1] == letter;
}

static bool means_no(struct om_span word)
{
    static const char *const words[] = {"avoid", "no",  "n",       "ng",    "false",
                                        "f",     "off", "disable", "hidden"};
    for (size_t i = 0; i < OM_LENGTH(words); i++)
        if (om_span_is(word, words[i]))
            return true;
    return false;
}

struct om_finder_options om_finder_options_in(const char *comment)
{
    struct om_finder_options options = {0};
    comment = om_skip_spaces(comment);
    if (om_is_quiz(comment)) {
        options.patterns = (struct om_span){comment, strcspn(comment, ";")};
        return options;
    }
    struct om_span name = next_word(&comment);
    options.lines = count_in(name);
    for (struct om_span value; (value = next_word(&comment)).length; name = value) {
        if (is_option(name, 'c', "clear-line"))
            options.lines = count_in(value);
        else if (is_option(name, 'p', "patterns"))
            options.patterns = value;
        else if (is_option(name, 'H', "hold"))
            options.avoids_hold = means_no(value);
        else if (is_option(name, 'd', "drop") && !om_span_is(value, "soft") &&
                 !om_span_is(value, "softdrop"))
            options.drop = value;
        else if (is_option(name, 'K', "kicks") && !om_span_is(value, "srs"))
            options.kicks = value;
    }
    return options;
}
