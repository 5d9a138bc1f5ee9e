${package}.WordCount
