/* Learning curves, as a table or a chart. */
#include "format/game/tuning.h"

#include "format/text/number.h"

#include <inttypes.h>
#include <math.h>

omino_status om_write_curve_csv(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct om_tuner *tuner = &((const struct om_tuning *)content)->tuner;
    fputs("generation,rows,games,score,population_score\n", file);
    uint64_t games = 0;
    for (size_t i = 0; i < tuner->generations; i++) {
        const struct om_generation *at = &tuner->curve[i];
        games += om_trials_taken(&tuner->schedule, at);
        fprintf(file, "%zu,%d,%" PRIu64 ",%.2f,%.2f\n", i + 1, at->level, games, at->score,
                at->population_score);
    }
    return OMINO_OK;
}

/* ---- The chart ---- */

enum { WIDTH = 720, HEIGHT = 400, LEFT = 72, RIGHT = 696, TOP = 64, BOTTOM = 352 };

static const char answer_color[] = "#1f63b4", population_color[] = "#e0882b";

/* Scores that span a factor of 30 or more get a logarithmic axis, on which 0 stands at 1. */
struct chart {
    FILE *file;
    const struct om_tuner *tuner;
    bool logarithmic;
    double low, high, tick; /* as heights on the axis */
};

/* The least of 1, 2, 5, 10, 20, ... that cuts `range` into at most seven parts. */
static double round_step(double range)
{
    double step = 1;
    for (int i = 0; range > 7 * step; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    return step;
}

static double height_of(const struct chart *chart, double score)
{
    return chart->logarithmic ? log10(fmax(score, 1)) : score;
}

static struct chart fit_chart(FILE *file, const struct om_tuner *tuner)
{
    double least = tuner->generations ? INFINITY : 0, most = 1;
    for (size_t i = 0; i < tuner->generations; i++) {
        least = fmin(least, fmin(tuner->curve[i].score, tuner->curve[i].population_score));
        most = fmax(most, fmax(tuner->curve[i].score, tuner->curve[i].population_score));
    }
    struct chart chart = {file, tuner, least >= 0 && most >= 30 * fmax(least, 1)};
    double low = height_of(&chart, chart.logarithmic ? least : fmin(least, 0));
    chart.tick = round_step(height_of(&chart, most) - low);
    chart.low = chart.tick * floor(low / chart.tick);
    chart.high = chart.tick * ceil(height_of(&chart, most) / chart.tick);
    return chart;
}

static long x_at(const struct chart *chart, size_t generation)
{
    return LEFT + (long)((RIGHT - LEFT) * generation / OM_MAX(chart->tuner->generations, 1));
}

static long y_at(const struct chart *chart, double height)
{
    return BOTTOM - lround((BOTTOM - TOP) * (height - chart->low) / (chart->high - chart->low));
}

/* A band for each height of the board, since scores on different heights do not compare. */
static void draw_levels(const struct chart *chart, int width)
{
    const struct om_tuner *tuner = chart->tuner;
    for (size_t first = 0, end = 0; first < tuner->generations; first = end) {
        int level = tuner->curve[first].level;
        while (end < tuner->generations && tuner->curve[end].level == level)
            end++;
        long left = x_at(chart, first), right = x_at(chart, end);
        fprintf(chart->file, "<rect x='%ld' y='%d' width='%ld' height='%d' fill='%s'/>\n", left,
                TOP, right - left, BOTTOM - TOP, level % 2 ? "#eef1f5" : "#f9fafb");
        if (right - left >= 36)
            fprintf(chart->file, "<text x='%ld' y='%d' text-anchor='middle'>%dx%d</text>\n",
                    (left + right) / 2, TOP - 6, width, level);
    }
}

static void draw_axes(const struct chart *chart)
{
    for (long i = 0; i <= lround((chart->high - chart->low) / chart->tick); i++) {
        double height = chart->low + (double)i * chart->tick;
        double score = chart->logarithmic ? pow(10, height) : height;
        long y = y_at(chart, height);
        fprintf(chart->file,
                "<path d='M%d %ldH%d' stroke='#d0d5dc'/>"
                "<text x='%d' y='%ld' text-anchor='end'>%s%s</text>\n",
                LEFT, y, RIGHT, LEFT - 6, y + 4, score < 0 ? "-" : "",
                om_grouped((uint64_t)llround(fabs(score))).text);
    }
    size_t step = (size_t)round_step((double)chart->tuner->generations);
    for (size_t generation = 0; generation <= chart->tuner->generations; generation += step)
        fprintf(chart->file, "<text x='%ld' y='%d' text-anchor='middle'>%s</text>\n",
                x_at(chart, generation), BOTTOM + 18, om_grouped(generation).text);
    fprintf(chart->file, "<text x='%d' y='%d' text-anchor='middle'>generation</text>\n",
            (LEFT + RIGHT) / 2, BOTTOM + 38);
}

static void draw_series(const struct chart *chart, bool of_answer)
{
    const char *color = of_answer ? answer_color : population_color;
    fprintf(chart->file, "<polyline fill='none' stroke='%s' stroke-width='2' ", color);
    fputs("stroke-linejoin='round' points='", chart->file);
    for (size_t i = 0; i < chart->tuner->generations; i++) {
        const struct om_generation *at = &chart->tuner->curve[i];
        fprintf(chart->file, "%s%ld,%ld", i ? " " : "", x_at(chart, i + 1),
                y_at(chart, height_of(chart, of_answer ? at->score : at->population_score)));
    }
    fprintf(chart->file, "'/>\n<text x='%d' y='28' text-anchor='end' fill='%s'>%s</text>\n",
            of_answer ? RIGHT - 110 : RIGHT, color, of_answer ? "tuned weights" : "all candidates");
}

omino_status om_write_curve_svg(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct om_tuning *tuning = content;
    struct chart chart = fit_chart(file, &tuning->tuner);
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='12' fill='#333'>\n"
            "<rect width='%d' height='%d' fill='white'/>\n"
            "<text x='%d' y='28' font-size='15'>Mean %s a game under the %s rules</text>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT, WIDTH, HEIGHT, LEFT, tuning->study.objective->name,
            tuning->study.setup.rules->name);
    draw_levels(&chart, tuning->study.setup.width);
    draw_axes(&chart);
    draw_series(&chart, false);
    draw_series(&chart, true);
    fputs("</svg>\n", file);
    return OMINO_OK;
}
