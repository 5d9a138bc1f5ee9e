<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-example-plugin</artifactId>
    <version>1.0.0-SNAPSHOT</version>
    <relativePath>../plugin-parent</relativePath>
  </parent>

  <artifactId>bridge</artifactId>
  <name>Laneway example: bridge</name>
  <description>A channel for a chat service that calls a webhook.</description>

  <dependencies>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
