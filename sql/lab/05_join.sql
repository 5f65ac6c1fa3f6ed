-- The view appears twice, once for each set of rules.
SELECT usual.cell, usual.verdict AS usual, misere.verdict AS misere
FROM moves AS usual
JOIN moves AS misere ON misere.parent = usual.parent AND misere.cell = usual.cell
WHERE usual.variant = '3x3' AND misere.variant = '3x3-misere' AND usual.parent = '_________'
ORDER BY usual.cell;
