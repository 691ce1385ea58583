#include "tables.h"

#include "accuracy.h"
#include "calls.h"

#include <stdio.h>

static void print_ms(const session *bench, const double *seconds) {
    printf(" %.3g |", 1000 * spread_of(seconds, bench->how.runs).median);
}

static spread print_ratio(const session *bench, const double *above, const double *below) {
    spread ratio = ratio_of(above, below, bench->how.runs);
    printf(" %.2fx (%.2f to %.2f) |", ratio.median, ratio.least, ratio.most);
    return ratio;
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
    printf(bench->peer ? " %.3g / %.3g |" : " %.3g |", 1000 * both[0].slowest_step,
           1000 * both[1].slowest_step);
    if (load->quality) {
        printf(bench->peer ? " %s: %.3g / %.3g" : " %s: %.3g", load->quality->name, both[0].flaw,
               both[1].flaw);
    }
    printf(" |\n");
    plan_free(&scene);
}

static void print_threads(session *bench, const workload *load) {
    plan scene = plan_for(load, bench->how.scale);
    entrant three[] = {{.physics = &our_engine, 1, &scene},
                       {.physics = &our_engine, bench->threads, &scene},
                       {.physics = bench->peer, bench->threads, &scene}};
    method by_the_wall = bench->how;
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
    run_in_turns(&bench->how, load, sizes, 2);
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
    {"race", "## Everyday scenes, one thread\n\n" CONTEST_COLUMNS, races, print_contest},
    {"cliffs", "## Awkward scenes, one thread\n\n" CONTEST_COLUMNS, cliffs, print_contest},
    {"threads",
     "## Threads\n\n| scene | threads | Carom, ms a step | gain over one thread | "
     "Box2D, ms a step | Box2D over Carom |\n| --- | --: | --: | --- | --: | --- |",
     races, print_threads},
    {"growth",
     "## Ten times the bodies\n\n| scene | bodies | stepping | loading | memory | bytes a body |\n"
     "| --- | --- | --- | --- | --- | --- |",
     races, print_growth},
    {"timeline",
     "## Prediction and checkpoints\n\n| call | ms | over the first of its kind |\n| --- | --: | --- |", NULL,
     print_timeline},
    {"accuracy",
     "## Distance from the known answer\n\n| scene | Carom, mm | Box2D, mm |\n| --- | --: | --: |", NULL,
     print_accuracy},
};
