<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-examples</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-example-own-gateway</artifactId>
  <name>Laneway example: own gateway</name>
  <description>A program of its own around the engine, the bundled plugins and the gateway's server.</description>

  <properties>
    <bundled.plugins>${project.basedir}/../../engine/gateway/target/laneway/plugins</bundled.plugins>
    <team.home>${user.home}/.laneway-team</team.home>
    <example.command>dev.laneway.examples.team.TeamGateway "${project.basedir}/team.json5" "${bundled.plugins}" "${team.home}"</example.command>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-gateway</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <bundled.plugins>${bundled.plugins}</bundled.plugins>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The fakes of Telegram and Discord exist only if tests are compiled. -->
      <id>fakes</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.laneway</groupId>
          <artifactId>laneway-plugin-telegram</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>dev.laneway</groupId>
          <artifactId>laneway-plugin-discord</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>dev.laneway</groupId>
          <artifactId>laneway-testkit</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.java-websocket</groupId>
          <artifactId>Java-WebSocket</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>run</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
