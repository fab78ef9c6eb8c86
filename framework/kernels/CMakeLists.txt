# Highway's dispatch, lanes and elementary functions, for the libraries that have kernels. It is not installed.
add_library(mote_kernels INTERFACE)
target_include_directories(mote_kernels INTERFACE include)
