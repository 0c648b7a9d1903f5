cmake_minimum_required(VERSION 3.16)
project(choose_hidden CXX)

find_package(rbm 0.1 REQUIRED)

add_executable(choose_hidden choose_hidden.cpp)
target_compile_features(choose_hidden PRIVATE cxx_std_17)
target_link_libraries(choose_hidden PRIVATE rbm::rbm)
