#include "format/report/tower_report.h"

#include "format/text/number.h"
#include "format/tower/tower_output.h"

static const char *const proof_names[] = {[OMINO_PROOF_SIMULATED] = "simulated",
                                          [OMINO_PROOF_CYCLE] = "cycle",
                                          [OMINO_PROOF_FRONTS] = "fronts"};

static void print_json_answer(const struct om_tower_report *report,
                              const struct om_tower_answer *answer, struct om_json *json)
{
    om_json_object(json, NULL);
    om_json_string(json, "rocks", answer->rocks_text);
    om_json_string(json, "height", answer->height_text);
    if (answer->top.rows) {
        om_json_array(json, "top");
        for (int line = 0; line < answer->top.count + answer->top.on_floor; line++)
            om_json_string(json, NULL, om_tower_line(&answer->top, report->width, line).text);
        om_json_end(json);
    }
    om_json_end(json);
}

static void print_json_proof(const omino_proof *proof, struct om_json *json)
{
    om_json_object(json, "proof");
    om_json_string(json, "kind", proof_names[proof->kind]);
    if (proof->kind != OMINO_PROOF_SIMULATED) {
        om_json_integer(json, "start", (int64_t)proof->start);
        om_json_integer(json, "period", (int64_t)proof->period);
        om_json_integer(json, "rise", (int64_t)proof->rise);
    }
    om_json_end(json);
}

void om_json_tower(struct om_json *json, const struct om_tower_report *report)
{
    om_json_array(json, "heights");
    for (int i = 0; i < report->answer_count; i++)
        if (report->answers[i].height_text)
            print_json_answer(report, &report->answers[i], json);
    om_json_end(json);
    if (report->proof)
        print_json_proof(report->proof, json);
    else
        om_json_string(json, "proof", NULL);
    om_json_seconds(json, report->seconds);
}

void om_print_heights(FILE *file, const struct om_tower_report *report)
{
    int printed = report->answer_count;
    while (printed > 0 && !report->answers[printed - 1].height_text)
        printed--;
    for (int i = 0; i < printed; i++) {
        const struct om_tower_answer *answer = &report->answers[i];
        /* A "?" keeps the later answers in their places. */
        fprintf(file, "%s\n", answer->height_text ? answer->height_text : "?");
        for (int line = 0; line < answer->top.count + answer->top.on_floor; line++)
            fprintf(file, "%s\n", om_tower_line(&answer->top, report->width, line).text);
    }
}

struct om_proof_text om_describe_proof(const omino_proof *proof)
{
    struct om_proof_text line = {"simulated: every rock was dropped"};
    if (proof->kind != OMINO_PROOF_SIMULATED)
        snprintf(line.text, sizeof line.text,
                 "proved (%s): after the first %s rocks, every %s %s %s row%s",
                 proof_names[proof->kind], om_grouped(proof->start).text,
                 om_grouped(proof->period).text, proof->period == 1 ? "rock adds" : "rocks add",
                 om_grouped(proof->rise).text, om_plural(proof->rise));
    return line;
}
