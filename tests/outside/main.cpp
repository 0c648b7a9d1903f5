// Trains with the options NAME=VALUE of its arguments, and prints the likelihood.

#include <iostream>
#include <rbm.hpp>

int main(int count, char **words) {
    rbm::Options options;
    for (std::string word : std::vector(words + 1, words + count))
        options.set(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
    auto data = rbm::Dataset::read("bars-and-stripes:4");
    std::cout << *rbm::train(data, options).evaluate(data).log_likelihood << '\n';
}
