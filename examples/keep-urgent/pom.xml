<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-example-plugin</artifactId>
    <version>1.0.0-SNAPSHOT</version>
    <relativePath>../plugin-parent</relativePath>
  </parent>

  <artifactId>keep-urgent</artifactId>
  <name>Laneway example: keep-urgent</name>
  <description>Keeps urgent messages when a queue overflows.</description>
</project>
