/* Solves late boards of a grid that is too large to solve whole. MISERE is 0 or 1.
 *
 *   endgame ROWS COLS K MISERE    prints BOARD OUTCOME PLIES_LEFT for each board of the input, which must be legal
 */
#include "search.h"

int main(int argc, char **argv) {
    if (argc != 5) refuse("Usage: endgame ROWS COLS K MISERE");
    Grid grid = read_grid(argv + 1);
    char board[MOST_CELLS + 2];
    Cells marks[2];
    while (read_board(&grid, board, marks)) {
        Search search = new_search(grid, marks[X] | marks[O]);
        Outcome turn = turn_of(marks);
        print_answer(&grid, board, marks, solve(&search, marks[turn], marks[!turn], turn, 0));
        free(search.scores);
    }
    return 0;
}
