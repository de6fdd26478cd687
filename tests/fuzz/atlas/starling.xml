<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="ramp.png">
  <SubTexture name="café.png" x="0" y="0" width="4" height="4" pivotX="0.5" pivotY="3"/>
  <SubTexture name="turned" x="4" y="1" width="4" height="2" rotated="true"
              frameX="-1" frameY="-2" frameWidth="5" frameHeight="7"/>
</TextureAtlas>
