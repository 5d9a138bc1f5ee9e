<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-example-plugin</artifactId>
    <version>1.0.0-SNAPSHOT</version>
    <relativePath>../plugin-parent</relativePath>
  </parent>

  <artifactId>voice-notes</artifactId>
  <name>Laneway example: voice-notes</name>
  <description>Turns voice notes into text.</description>
</project>
