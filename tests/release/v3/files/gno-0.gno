[Description]
Clé & <猫>
A. N. Other
[License]
CC0-1.0
[Dimensions]
3
5
[Row clues]
3, 1
0
1, 2
[Column clues]
1, 1
1
1
1
1, 1
[Solution grid]
2 2 2 1 2
1 1 1 1 1
2 1 1 2 2
