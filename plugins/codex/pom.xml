<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-plugins</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-plugin-codex</artifactId>
  <name>Laneway plugin: codex</name>
  <description>Runs turns on the Codex app-server.</description>

  <properties>
    <plugin.id>codex</plugin.id>
  </properties>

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
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <LANEWAY_TEST_SECRET>dummy-secret</LANEWAY_TEST_SECRET>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>e2e</id>
      <properties>
        <!-- The tests of the real agent mostly wait for it. -->
        <forkCount>2</forkCount>
      </properties>
    </profile>
  </profiles>
</project>
