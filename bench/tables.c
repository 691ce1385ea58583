#include "tables.h"

#include "accuracy.h"
#include "calls.h"
#include "levels.h"

#include <math.h>
#include <stdio.h>

static void print_ms(const session *bench, const double *seconds) {
    printf(" %.3g |", 1000 * spread_of(seconds, bench->how.runs).median);
}

static spread print_ratio(const session *bench, const double *above, const double *below) {
    spread ratio = ratio_of(above, below, bench->how.runs);
    printf(bench->how.runs > 1 ? " %.2fx (%.2f to %.2f) |" : " %.2fx |", ratio.median, ratio.least,
           ratio.most);
    return ratio;
}

static void print_pair(const session *bench, double ours, double theirs) {
    printf(bench->peer ? " %.3g / %.3g" : " %.3g", ours, theirs);
}

/* The last cell of a row. */
static void print_flaws(const session *bench, const workload *load, const entrant *both) {
    if (load->quality) {
        printf(" %s:", load->quality->name);
        print_pair(bench, both[0].flaw, both[1].flaw);
    }
    if (load->second_quality) {
        printf("; %s:", load->second_quality->name);
        print_pair(bench, both[0].second_flaw, both[1].second_flaw);
    }
    printf(" |\n");
}

static void print_contest(session *bench, const workload *load) {
    plan scene = plan_for(load, bench->how.scale);
    entrant both[] = {{.physics = &our_engine, 1, &scene}, {.physics = bench->peer, 1, &scene}};
    run_in_turns(&bench->how, load, both, bench->peer ? 2 : 1);
    printf("| %s | %zu |", load->name, scene.thing_count);
    print_ms(bench, both[0].mean_step);
    if (bench->peer) {
        print_ms(bench, both[1].mean_step);
        bench->ratios.bars[bench->ratios.count].name = load->name;
        bench->ratios.bars[bench->ratios.count++].ratio =
            print_ratio(bench, both[1].mean_step, both[0].mean_step);
    } else {
        printf(" | |");
    }
    print_pair(bench, 1000 * both[0].slowest_step, 1000 * both[1].slowest_step);
    printf(" |");
    print_flaws(bench, load, both);
    plan_free(&scene);
}

void print_summary(const chart *ratios, size_t first) {
    if (ratios->count < first + 2) {
        return;
    }
    double sum_of_logs = 0;
    for (size_t i = first; i < ratios->count; i++) {
        sum_of_logs += log(ratios->bars[i].ratio.median);
    }
    printf("\nThe geometric mean is %.2fx. Carom loses", exp(sum_of_logs / (double)(ratios->count - first)));
    int losses = 0;
    for (size_t i = first; i < ratios->count; i++) {
        if (ratios->bars[i].ratio.median < 1) {
            printf("%s `%s`", losses++ ? "," : "", ratios->bars[i].name);
        }
    }
    puts(losses ? "." : " none.");
}

static void print_spike(session *bench, const workload *load) {
    plan scene = plan_for(load, bench->how.scale);
    entrant both[] = {{.physics = &our_engine, 1, &scene}, {.physics = bench->peer, 1, &scene}};
    run_in_turns(&bench->how, load, both, bench->peer ? 2 : 1);
    printf("| %s | %zu | %.3g |", load->name, scene.thing_count, 1000 * both[0].slowest_step);
    if (bench->peer) {
        printf(" %.3g | %.2fx |", 1000 * both[1].slowest_step, both[1].slowest_step / both[0].slowest_step);
    } else {
        printf(" | |");
    }
    print_pair(bench, 1000 * spread_of(both[0].mean_step, bench->how.runs).median,
               1000 * spread_of(both[1].mean_step, bench->how.runs).median);
    printf(" |");
    print_flaws(bench, load, both);
    plan_free(&scene);
}

/* For the tables that take several times the work of a race. */
static method first_third(method how, const workload *load) {
    how.seconds = fmin(how.seconds, load->seconds / 3);
    return how;
}

static void print_threads(session *bench, const workload *load) {
    plan scene = plan_for(load, bench->how.scale);
    entrant three[] = {{.physics = &our_engine, 1, &scene},
                       {.physics = &our_engine, bench->threads, &scene},
                       {.physics = bench->peer, bench->threads, &scene}};
    method by_the_wall = first_third(bench->how, load);
    by_the_wall.cpu_time = false;
    run_in_turns(&by_the_wall, load, three, bench->peer ? 3 : 2);
    printf("| %s | %d |", load->name, bench->threads);
    print_ms(bench, three[1].mean_step);
    print_ratio(bench, three[0].mean_step, three[1].mean_step);
    if (bench->peer) {
        print_ms(bench, three[2].mean_step);
        print_ratio(bench, three[2].mean_step, three[1].mean_step);
    }
    printf(bench->peer ? "\n" : " | |\n");
    plan_free(&scene);
}

static void print_growth(session *bench, const workload *load) {
    plan scenes[] = {plan_for(load, bench->how.scale), plan_for(load, 10 * bench->how.scale)};
    entrant sizes[] = {{.physics = &our_engine, 1, &scenes[0]}, {.physics = &our_engine, 1, &scenes[1]}};
    double loading[2][MOST_RUNS];
    method how = first_third(bench->how, load);
    run_in_turns(&how, load, sizes, 2);
    time_loading(&bench->how, &scenes[0], loading[0]);
    time_loading(&bench->how, &scenes[1], loading[1]);
    printf("| %s | %zu / %zu |", load->name, scenes[0].thing_count, scenes[1].thing_count);
    print_ratio(bench, sizes[1].mean_step, sizes[0].mean_step);
    print_ratio(bench, loading[1], loading[0]);
    printf(" %.2fx | %.0f / %.0f |\n", sizes[1].bytes / sizes[0].bytes,
           sizes[0].bytes / (double)scenes[0].thing_count, sizes[1].bytes / (double)scenes[1].thing_count);
    plan_free(&scenes[0]);
    plan_free(&scenes[1]);
}

static void print_cost(const session *bench, const char *what, const double *seconds, const double *base) {
    printf("| %s |", what);
    print_ms(bench, seconds);
    print_ratio(bench, seconds, base);
    printf("\n");
}

static void print_timeline(session *bench, const workload *load) {
    (void)load;
    timeline_costs costs;
    time_timeline(&bench->how, &costs);
    print_cost(bench, "predict 3 s in the empty pit", costs.empty_prediction, costs.empty_prediction);
    print_cost(bench, "predict 3 s in the full pit", costs.full_prediction, costs.empty_prediction);
    print_cost(bench, "step the full pit", costs.step, costs.step);
    print_cost(bench, "take a checkpoint of it", costs.checkpoint, costs.step);
    print_cost(bench, "restore that", costs.restore, costs.step);
}

static void print_level(const session *bench, const level *map) {
    level_costs costs;
    time_level(&bench->how, map, &costs);
    printf("| %s | %.3g |", map->name, costs.bytes / 1e6);
    print_ms(bench, costs.making);
    print_ms(bench, costs.step);
    print_ms(bench, costs.checkpoint);
    print_ms(bench, costs.rollback);
    printf("\n");
}

static void print_levels(session *bench, const workload *load) {
    (void)load;
    for (const level *map = levels; map->name; map++) {
        print_level(bench, map);
    }
}

static void print_miss(double metres) {
    printf(metres < 1e-6 ? " under 0.001 |" : metres < 1 ? " %.3g |" : " %.0f |", 1000 * metres);
}

static void print_accuracy(session *bench, const workload *load) {
    (void)load;
    for (const problem *asked = problems; asked->story; asked++) {
        printf("| %s |", asked->story);
        print_miss(problem_miss(asked, &our_engine));
        if (bench->peer) {
            print_miss(problem_miss(asked, bench->peer));
        }
        printf(bench->peer ? "\n" : " |\n");
    }
}

#define CONTEST_COLUMNS                                                                                      \
    "| scene | bodies | Carom, ms a step | Box2D, ms a step | Box2D over Carom | slowest step, ms (Carom / " \
    "Box2D) | flaw (Carom / Box2D) |\n| --- | --: | --: | --: | --- | --- | --- |"

const table tables[TABLES] = {
    {.name = "race", "## Everyday scenes, one thread\n\n" CONTEST_COLUMNS, races, print_contest},
    {.name = "cliffs", "## Awkward scenes, one thread\n\n" CONTEST_COLUMNS, cliffs, print_contest},
    {.name = "spikes",
     "## Slowest steps, one thread\n\n| scene | bodies | Carom's slowest step, ms | Box2D's, ms | "
     "Box2D over Carom | mean step, ms (Carom / Box2D) | flaw (Carom / Box2D) |\n"
     "| --- | --: | --: | --: | --- | --- | --- |",
     spikes,
     print_spike},
    {.name = "threads",
     "## Threads\n\nOver the first third of each scene.\n\n| scene | threads | Carom, ms a step | gain over "
     "one thread | "
     "Box2D, ms a step | Box2D over Carom |\n| --- | --: | --: | --- | --: | --- |",
     races,
     print_threads},
    {.name = "growth",
     "## Ten times the bodies\n\nOver the first third of each scene.\n\n"
     "| scene | bodies | stepping | loading | memory | bytes a body |\n"
     "| --- | --- | --- | --- | --- | --- |",
     races,
     print_growth,
     .slow = true},
    {.name = "timeline",
     "## Prediction and checkpoints\n\n| call | ms | over the first of its kind |\n| --- | --: | --- |",
     NULL,
     print_timeline},
    {.name = "levels",
     "## Large levels\n\nEach has 100 bodies awake on it.\n\n"
     "| level | MB | ms to make | ms a step | ms a checkpoint | ms to roll back |\n"
     "| --- | --: | --: | --: | --: | --: |",
     NULL,
     print_levels},
    {.name = "accuracy",
     "## Distance from the known answer\n\n| scene | Carom, mm | Box2D, mm |\n| --- | --: | --: |",
     NULL,
     print_accuracy},
};
