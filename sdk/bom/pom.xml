<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it does not pin the versions of a plugin's own libraries. -->
  <groupId>dev.laneway</groupId>
  <artifactId>laneway-bom</artifactId>
  <version>1.0.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Laneway BOM</name>
  <description>Matching versions of what plugins and embedding programs depend on.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.laneway</groupId>
        <artifactId>laneway-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laneway</groupId>
        <artifactId>laneway-markdown</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laneway</groupId>
        <artifactId>laneway-jsonrpc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laneway</groupId>
        <artifactId>laneway-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laneway</groupId>
        <artifactId>laneway-testgateway</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laneway</groupId>
        <artifactId>laneway-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laneway</groupId>
        <artifactId>laneway-store</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <profiles>
    <profile>
      <!-- Lets spotless:apply, which Maven looks up in every module, run from the top. -->
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
