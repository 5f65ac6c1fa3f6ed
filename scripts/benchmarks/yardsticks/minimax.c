/* Solves the whole of a small grid. MISERE is 0 or 1.
 *
 *   minimax ROWS COLS K MISERE stats    prints its counts, and the value of the empty board
 *   minimax ROWS COLS K MISERE probe    prints BOARD OUTCOME PLIES_LEFT for each board of the input
 */
#include "search.h"

static void print_counts(const Search *search) {
    const long *boards = search->boards, *finished = search->finished;
    int score = search->scores[0];
    printf("positions %ld edges %ld ", boards[X] + boards[O] + boards[DRAW], search->moves);
    printf("root %s %d ", OUTCOME_NAMES[outcome_of(score, X)], plies_left(score, search->grid.cells));
    printf("outcomes %ld %ld %ld ", boards[X], boards[O], boards[DRAW]);
    printf("finals %ld %ld %ld\n", finished[X], finished[O], finished[DRAW]);
}

static void answer_boards(const Search *search) {
    char board[MOST_CELLS + 2];
    Cells marks[2];
    while (read_board(&search->grid, board, marks)) {
        size_t place = 0;
        for (int cell = 0; cell < search->grid.cells; cell++)
            place += search->digits[cell].weight * ((marks[X] >> cell & 1) + 2 * (marks[O] >> cell & 1));
        if (search->scores[place] == UNSEEN) printf("%s illegal 0\n", board);
        else print_answer(&search->grid, board, marks, search->scores[place]);
    }
}

int main(int argc, char **argv) {
    if (argc != 6 || (strcmp(argv[5], "stats") && strcmp(argv[5], "probe")))
        refuse("Usage: minimax ROWS COLS K MISERE stats|probe");
    Search search = new_search(read_grid(argv + 1), 0);
    solve(&search, 0, 0, X, 0);
    if (strcmp(argv[5], "stats") == 0) print_counts(&search);
    else answer_boards(&search);
    free(search.scores);
    return 0;
}
