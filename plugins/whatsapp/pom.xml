<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-plugins</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-plugin-whatsapp</artifactId>
  <name>Laneway plugin: whatsapp</name>
  <description>The WhatsApp channel, through Meta's Cloud API.</description>

  <properties>
    <plugin.id>whatsapp</plugin.id>
    <excludedGroups>e2e</excludedGroups>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-markdown</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <!-- The fake service, for tests of a whole gateway. -->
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
