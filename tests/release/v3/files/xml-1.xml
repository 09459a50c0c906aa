<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="b">
<color name="white" char=".">ffeedd</color>
<color name="b" char="b">0000cc</color>
<color name="r" char="r">cc0000</color>
<clues type="columns">
<line><count color="r">1</count><count color="b">1</count></line>
<line><count color="b">1</count></line>
<line><count color="b">1</count></line>
</clues>
<clues type="rows">
<line><count color="r">1</count><count color="b">1</count></line>
<line><count color="b">1</count><count color="b">1</count></line>
</clues>
<solution type="goal"><image>
|rb.|
|b.b|
</image></solution>
</puzzle>
</puzzleset>
