#include "format/text/command_line.h"

#include "base/memory.h"

#include <string.h>
#include <unistd.h>

/* Copies one word, and gives what follows it; NULL if a quote stays open. */
static const char *copy_word(const char *at, char **copy)
{
    char quote = 0;
    for (; *at && (quote || !strchr(" \t\r\n", *at)); at++) {
        if (*at == quote || (!quote && (*at == '\'' || *at == '"'))) {
            quote = quote ? 0 : *at;
            continue;
        }
        if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
            at++;
        *(*copy)++ = *at;
    }
    *(*copy)++ = '\0';
    return quote ? NULL : at;
}

omino_status om_split_command(const char *command, char ***words, omino_error *error)
{
    size_t length = strlen(command), most = length / 2 + 2, count = 0;
    char **list = om_allocate(most * sizeof *list + length + 1, 1);
    if (!list)
        return om_no_memory(error);
    char *copy = (char *)(list + most);
    const char *at = command;
    if (strchr(command, '/') && access(command, X_OK) == 0) /* a path, whatever is in it */
        list[count++] = memcpy(copy, command, length + 1);
    else
        while (at && *(at += strspn(at, " \t\r\n"))) {
            list[count++] = copy;
            at = copy_word(at, &copy);
        }
    if (at && count) {
        *words = list;
        return OMINO_OK;
    }
    free(list);
    return at ? om_bad_input(error, "a bot's command is empty")
              : om_bad_input(error, "a quote is not closed in: %.200s", command);
}
