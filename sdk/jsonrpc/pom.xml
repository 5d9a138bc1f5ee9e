<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-sdk</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-jsonrpc</artifactId>
  <name>Laneway JSON-RPC</name>
  <description>A library for plugins: JSON-RPC with a child process.</description>

  <dependencies>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-api</artifactId>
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
            <!-- The base of the bundled plugins' fakes. -->
            <id>fake</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Built even when tests are skipped, and then empty, so that modules which name it still resolve. -->
              <skip>false</skip>
              <includes>
                <include>**/fake/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
