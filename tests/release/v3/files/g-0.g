Title: Clé & <猫>
Author: A. N. Other
Copyright: © 2026
License: CC0-1.0
Catalogue: 7
Description: A key
: rows
3 1

1 2
: columns
1 1
1
1
1
1 1
: end
