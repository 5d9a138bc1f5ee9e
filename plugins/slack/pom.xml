<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-plugins</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-plugin-slack</artifactId>
  <name>Laneway plugin: slack</name>
  <description>The Slack channel.</description>

  <properties>
    <plugin.id>slack</plugin.id>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-markdown</artifactId>
    </dependency>
    <dependency>
      <groupId>com.slack.api</groupId>
      <artifactId>slack-api-client</artifactId>
      <version>1.51.0</version>
    </dependency>
    <dependency>
      <groupId>org.java-websocket</groupId>
      <artifactId>Java-WebSocket</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <!-- A gateway holds each jar's index in memory, also where the plugin is not configured. -->
        <executions>
          <execution>
            <configuration>
              <minimizeJar>true</minimizeJar>
              <filters combine.children="append">
                <filter>
                  <!-- Only Socket Mode is used. The acceptance tests run it from this jar. -->
                  <artifact>com.slack.api:*</artifact>
                  <excludes>
                    <exclude>com/slack/api/methods/request/**</exclude>
                    <exclude>com/slack/api/methods/response/**</exclude>
                    <exclude>com/slack/api/audit/request/**</exclude>
                    <exclude>com/slack/api/scim*/model/**</exclude>
                    <exclude>com/slack/api/scim*/request/**</exclude>
                    <exclude>com/slack/api/scim*/response/**</exclude>
                    <exclude>com/slack/api/model/manifest/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
