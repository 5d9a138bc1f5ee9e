<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-plugins</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-plugin-signal</artifactId>
  <name>Laneway plugin: signal</name>
  <description>The Signal channel.</description>

  <properties>
    <plugin.id>signal</plugin.id>
    <excludedGroups>e2e</excludedGroups>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-markdown</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-jsonrpc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-jsonrpc</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <!-- The fake program, for tests of a whole gateway. -->
            <id>fake</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Built even when tests are skipped, and then empty, so that modules which name it still resolve. -->
              <skip>false</skip>
              <!-- Without the manifest of a plugin, which it is not. -->
              <archive combine.self="override"/>
              <includes>
                <include>**/fake/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>e2e</id>
      <properties>
        <excludedGroups/>
      </properties>
    </profile>
  </profiles>
</project>
