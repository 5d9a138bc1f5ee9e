<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-example-plugin</artifactId>
    <version>1.0.0-SNAPSHOT</version>
    <relativePath>../plugin-parent</relativePath>
  </parent>

  <artifactId>notebook</artifactId>
  <name>Laneway example: notebook</name>
  <description>Gives the agent a notebook for each session.</description>
</project>
