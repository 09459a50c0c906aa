<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black">
<title>Clé &amp; &lt;猫&gt;</title>
<author>A. N. Other</author>
<copyright>© 2026</copyright>
<id>7</id>
<description>A key</description>
<note>License: CC0-1.0</note>
<color name="white" char=".">ffffff</color>
<color name="black" char="X">000000</color>
<clues type="columns">
<line><count>1</count><count>1</count></line>
<line><count>1</count></line>
<line><count>1</count></line>
<line><count>1</count></line>
<line><count>1</count><count>1</count></line>
</clues>
<clues type="rows">
<line><count>3</count><count>1</count></line>
<line></line>
<line><count>1</count><count>2</count></line>
</clues>
<solution type="goal"><image>
|XXX.X|
|.....|
|X..XX|
</image></solution>
</puzzle>
</puzzleset>
