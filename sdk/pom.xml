<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-sdk</artifactId>
  <packaging>pom</packaging>
  <name>Laneway SDK</name>
  <description>What plugin authors build on.</description>

  <modules>
    <module>api</module>
    <module>testkit</module>
    <module>markdown</module>
    <module>jsonrpc</module>
    <module>testgateway</module>
    <module>archetype</module>
    <module>bom</module>
  </modules>

  <profiles>
    <profile>
      <!-- The launcher sets the property: it builds only what it needs to run. -->
      <id>sources-and-javadoc</id>
      <activation>
        <property>
          <name>!archive.skip</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
                <configuration>
                  <doclint>all,-missing</doclint>
                  <quiet>true</quiet>
                  <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
