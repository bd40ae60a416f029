<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.coppice.Coppice</id>
  <name>Coppice</name>
  <summary>Long agent sessions with local or hosted models</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Coppice keeps each session with a language model as a tree. It summarises in the background, so that you do not
      wait when the context fills, and it explains what each request held, why the cache missed, and what that cost.
    </p>
  </description>
  <launchable type="desktop-id">coppice.desktop</launchable>
  <provides>
    <binary>coppice</binary>
    <binary>coppice-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
