${package}.Greeting
