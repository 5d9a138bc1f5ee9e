<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-sdk</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-markdown</artifactId>
  <name>Laneway Markdown</name>
  <description>A library for channels: Markdown as a chat shows it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-strikethrough</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-api</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
