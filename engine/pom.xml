<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-engine</artifactId>
  <packaging>pom</packaging>
  <name>Laneway engine</name>
  <description>The queue, its store and the program around them.</description>

  <modules>
    <module>core</module>
    <module>store</module>
    <module>postgres</module>
    <module>cluster</module>
    <module>gateway</module>
    <module>compatibility</module>
    <module>acceptance</module>
    <module>benchmarks</module>
  </modules>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.jetbrains.lincheck</groupId>
        <artifactId>lincheck</artifactId>
        <version>3.7</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
