<?xml version="1.0" encoding="UTF-8"?>
<document><public>
<program name="Hero Lab"><programinfo>For the Pathfinder game.</programinfo></program>
<character name="Zoë Quill">
<race name="Human"/><classes level="4"><class name="Bard" level="4"/></classes>
<health hitdice="4d8+1d10+5"/>
<attributes>
<attribute name="Strength"><attrvalue text="9" base="9" modified="9"/></attribute>
<attribute name="Dexterity"><attrvalue text="10" base="10" modified="10"/></attribute>
<attribute name="Constitution"><attrvalue text="12" base="12" modified="12"/></attribute>
<attribute name="Intelligence"><attrvalue text="12" base="12" modified="12"/></attribute>
<attribute name="Wisdom"><attrvalue text="10" base="10" modified="10"/></attribute>
<attribute name="Charisma"><attrvalue text="15/17" base="15" modified="17"/></attribute>
</attributes>
<skills>
<skill name="Appraise" ranks="0" attrbonus="1" attrname="INT" value="1"/>
<skill name="Bluff" ranks="2" attrbonus="3" attrname="CHA" value="9" classskill="yes"/>
<skill name="Diplomacy" ranks="0" attrbonus="3" attrname="CHA" value="14" classskill="yes"/>
<skill name="Intimidate" ranks="0" attrbonus="3" attrname="Charisma" value="3"/>
<skill name="Knowledge (Local)" ranks="1" attrbonus="1" attrname="INT" value="7" classskill="yes"/>
<skill name="Linguistics" ranks="0" attrbonus="1" attrname="INT" value="0" usable="no"/>
<skill name="Perform (Oratory)" ranks="5" attrbonus="3" attrname="CHA" value="14" classskill="yes"/>
<skill name="Sense Motive" ranks="1" attrbonus="0" attrname="WIS" value="14" classskill="yes"/>
</skills>
<feats><feat name="Shield Proficiency" profgroup="yes"/><feat name="Skill Focus: Perform (Oratory)"/></feats>
<otherspecials><special name="Bardic Knowledge +2 (Ex)"/><special name="Versatile Oratory +14 (Ex)"/></otherspecials>
<minions><character name="Inkblot"/></minions>
</character>
</public></document>
