#include "report.h"
#include "tower_job.h"

#include "format/text/number.h"
#include "format/tower/tower_output.h"

static const char *const proof_names[] = {[OMINO_PROOF_SIMULATED] = "simulated",
                                          [OMINO_PROOF_CYCLE] = "cycle",
                                          [OMINO_PROOF_FRONTS] = "fronts"};

static void print_json_answer(const struct cli_tower_job *job,
                              const struct cli_tower_answer *answer, struct om_json *json)
{
    om_json_object(json, NULL);
    om_json_string(json, "rocks", answer->rocks_text);
    om_json_string(json, "height", answer->height_text);
    if (answer->top.rows) {
        om_json_array(json, "top");
        for (int line = 0; line < answer->top.count + answer->top.on_floor; line++)
            om_json_string(json, NULL,
                           om_tower_line(&answer->top, job->tower->rules.width, line).text);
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

void cli_print_heights_json(const struct cli_tower_job *job)
{
    struct om_json json = cli_json_begin(job->call);
    om_json_integer(&json, "jets", job->tower->jets.length);
    om_json_integer(&json, "width", job->options.width);
    om_json_string(&json, "pieces", cli_text(job->call, "pieces", NULL));
    om_json_array(&json, "spawn");
    om_json_integer(&json, NULL, job->options.spawn_x);
    om_json_integer(&json, NULL, job->options.spawn_gap);
    om_json_end(&json);
    om_json_array(&json, "heights");
    for (int i = 0; i < job->answer_count; i++)
        if (job->answers[i].height_text)
            print_json_answer(job, &job->answers[i], &json);
    om_json_end(&json);
    if (job->is_solved)
        print_json_proof(&job->proof, &json);
    else
        om_json_string(&json, "proof", NULL);
    om_json_seconds(&json, job->seconds);
    om_json_end(&json);
}

void cli_print_heights(const struct cli_tower_job *job)
{
    int printed = job->answer_count;
    while (printed > 0 && !job->answers[printed - 1].height_text)
        printed--;
    /* A trace on stdout is for another program to read, so nothing may follow it. */
    for (int i = 0; i < printed && !job->traces_to_stdout; i++) {
        const struct cli_tower_answer *answer = &job->answers[i];
        puts(answer->height_text ? answer->height_text : "?"); /* the others keep their places */
        for (int line = 0; line < answer->top.count + answer->top.on_floor; line++)
            puts(om_tower_line(&answer->top, job->tower->rules.width, line).text);
    }
    if (!job->is_solved)
        return;
    const omino_proof *proof = &job->proof;
    if (proof->kind == OMINO_PROOF_SIMULATED)
        cli_remark(job->call, "simulated: every rock was dropped");
    else
        cli_remark(job->call, "proved (%s): after the first %s rocks, every %s %s %s row%s",
                   proof_names[proof->kind], om_grouped(proof->start).text,
                   om_grouped(proof->period).text, proof->period == 1 ? "rock adds" : "rocks add",
                   om_grouped(proof->rise).text, proof->rise == 1 ? "" : "s");
}
