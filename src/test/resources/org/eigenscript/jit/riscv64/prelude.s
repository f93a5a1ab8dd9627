.option norvc
.option norelax
