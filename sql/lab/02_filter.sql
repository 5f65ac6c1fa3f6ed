-- In LIKE, _ matches any one character, so the pattern says only that cell 5 holds o.
SELECT board, best_move, plies_left
FROM positions
WHERE variant = '3x3' AND turn = 'x' AND outcome = 'x' AND board LIKE '____o____'
ORDER BY plies_left DESC, board
LIMIT 5;
