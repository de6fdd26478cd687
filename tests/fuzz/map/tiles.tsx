<tileset name="tiles" tilewidth="2" tileheight="2" margin="1" spacing="1">
 <image source="ramp.png" width="8" height="8"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="3" class="gem">
  <properties><property name="worth" value="1"/><property name="glow" value="blue"/></properties>
  <animation><frame tileid="3" duration="250"/><frame tileid="0" duration="500"/></animation>
 </tile>
</tileset>
