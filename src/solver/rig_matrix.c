/* Sparse block LDL^T. A factored column has the inverse of D on the diagonal, and L below it. */
#include "solver/rig_matrix.h"

/* Adds scale * term * term^T, to the lower triangle alone. */
ALWAYS_INLINE void add_square(mat3 *sum, vec3 term, double scale) {
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j <= i; j++) {
            sum->at[i][j] += term.at[i] * scale * term.at[j];
        }
    }
}

/* To the link's mass alone. Only the lower triangle is ever read. */
ALWAYS_INLINE void reset_diagonal(rig_link *link) {
    double(*m)[3] = link->diagonal.at;
    m[0][0] = m[1][1] = link->mass;
    m[1][0] = m[2][0] = m[2][1] = 0;
    m[2][2] = link->inertia + link->added_inertia;
}

/* Adds scale * left * right^T. */
ALWAYS_INLINE void add_outer_product(mat3 *sum, vec3 left, vec3 right, double scale) {
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            sum->at[i][j] += left.at[i] * scale * right.at[j];
        }
    }
}

/* left * right^T. */
ALWAYS_INLINE mat3 times_transpose(const mat3 *left, const mat3 *right) {
    mat3 product;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            product.at[i][j] = left->at[i][0] * right->at[j][0] + left->at[i][1] * right->at[j][1] +
                               left->at[i][2] * right->at[j][2];
        }
    }
    return product;
}

ALWAYS_INLINE void subtract_product(mat3 *from, const mat3 *left, const mat3 *right) {
    mat3 product = times_transpose(left, right);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            from->at[i][j] -= product.at[i][j];
        }
    }
}

static void assemble(const rig_set *set, const rig *group) {
    EACH_IN (rig_link, link, set->links, group->links) {
        reset_diagonal(link);
        for (uint32_t i = link->first_block; i < link->end_block; i++) {
            set->blocks.at[i].value = (mat3){{{0}}};
        }
    }
    EACH_IN (const rig_row, row, set->rows, group->rows) {
        if (row->state != HOLDING) {
            continue;
        }
        for (int side = 0; side < 2; side++) {
            if (row->link[side] < group->links.end) {
                add_square(&set->links.at[row->link[side]].diagonal, row->jacobian[side], row->stiffness);
            }
        }
        if (row->block != NONE) {
            int later = row->link[1] > row->link[0];
            add_outer_product(&set->blocks.at[row->block].value, row->jacobian[later], row->jacobian[!later],
                              row->stiffness);
        }
    }
}

/* Factors a body's diagonal block as LDL^T too, since its explicit inverse would lose the masses in the
 * rounding of the stiffness. No true pivot is less than the body's own mass, so none is let round to less. A
 * freedom with no inertia is locked. */
ALWAYS_INLINE void factor_diagonal(rig_link *link) {
    double(*m)[3] = link->diagonal.at;
    double first = 1 / max_f64(m[0][0], link->mass);
    double l10 = m[1][0] * first;
    double l20 = m[2][0] * first;
    double second = 1 / max_f64(m[1][1] - l10 * m[1][0], link->mass);
    double rest = m[2][1] - l20 * m[1][0];
    double l21 = rest * second;
    double third = link->inertia > 0 ? 1 / max_f64(m[2][2] - l20 * m[2][0] - l21 * rest, link->inertia) : 0;
    link->diagonal = (mat3){{{first, 0, 0}, {l10, second, 0}, {l20, l21, third}}};
}

/* Forward substitution within a factored diagonal block. */
ALWAYS_INLINE void solve_lower(const mat3 *factors, double x[3]) {
    x[1] -= factors->at[1][0] * x[0];
    x[2] -= factors->at[2][0] * x[0] + factors->at[2][1] * x[1];
}

ALWAYS_INLINE void solve_upper(const mat3 *factors, double x[3]) {
    x[1] -= factors->at[2][1] * x[2];
    x[0] -= factors->at[1][0] * x[1] + factors->at[2][0] * x[2];
}

/* Finishes a body's column, and takes its Schur complement from the later ones. */
static void eliminate(const rig_set *set, rig_link *link) {
    factor_diagonal(link);
    if (link->first_block == link->end_block) {
        return;
    }
    rig_block *first = set->blocks.at + link->first_block;
    rig_block *end = set->blocks.at + link->end_block;
    for (rig_block *block = first; block < end; block++) {
        for (int i = 0; i < 3; i++) {
            solve_lower(&link->diagonal, block->value.at[i]);
        }
    }
    for (rig_block *block = first; block < end; block++) {
        mat3 unscaled = block->value;
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 3; j++) {
                block->value.at[i][j] *= link->diagonal.at[j][j];
            }
        }
        rig_link *later = &set->links.at[block->link];
        subtract_product(&later->diagonal, &unscaled, &block->value);
        rig_block *into = set->blocks.at + later->first_block;
        for (const rig_block *other = block + 1; other < end; other++) {
            while (into->link != other->link) {
                into++;
            }
            subtract_product(&into->value, &other->value, &block->value);
        }
    }
}

void factor_rig(const rig_set *set, const rig *group) {
    assemble(set, group);
    EACH_IN (rig_link, link, set->links, group->links) {
        eliminate(set, link);
    }
}

void substitute_rig(const rig_set *set, const rig *group) {
    EACH_IN (rig_link, link, set->links, group->links) {
        double *x = link->unknown.at;
        solve_lower(&link->diagonal, x);
        for (uint32_t index = link->first_block; index < link->end_block; index++) {
            const rig_block *block = &set->blocks.at[index];
            for (int i = 0; i < 3; i++) {
                const double *row = block->value.at[i];
                set->links.at[block->link].unknown.at[i] -= row[0] * x[0] + row[1] * x[1] + row[2] * x[2];
            }
        }
    }
    for (uint32_t place = group->links.end; place-- > group->links.first;) {
        rig_link *link = &set->links.at[place];
        const mat3 *factors = &link->diagonal;
        double *x = link->unknown.at;
        for (int j = 0; j < 3; j++) {
            x[j] *= factors->at[j][j];
        }
        for (uint32_t index = link->first_block; index < link->end_block; index++) {
            const mat3 *lower = &set->blocks.at[index].value;
            const double *later = set->links.at[set->blocks.at[index].link].unknown.at;
            for (int j = 0; j < 3; j++) {
                x[j] -= lower->at[0][j] * later[0] + lower->at[1][j] * later[1] + lower->at[2][j] * later[2];
            }
        }
        solve_upper(factors, x);
    }
}
