/* How often can a board be cleared with the next bag, and how many solutions must one learn? */
#include <omino/clear.h>

#include <stdio.h>

int main(void)
{
    omino_clear_options options = OMINO_CLEAR_DEFAULTS;
    options.queue = "*p4";
    options.hold = "I";
    options.minimal = true;
    omino_coverage *coverage;
    omino_error error;
    if (omino_perfect_clears("XXX.....XX/XXX....XXX/XXX...XXXX/XXX....XXX", &options, NULL,
                             &coverage, &error) != OMINO_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const omino_coverage_summary *summary = omino_coverage_view(coverage);
    printf("%d of %d queues clear, and %d solutions cover them\n", (int)summary->solved,
           (int)summary->total, (int)summary->minimal);
    omino_coverage_free(coverage);
    return 0;
}
