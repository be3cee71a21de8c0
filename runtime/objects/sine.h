// Sine and cosine by the method of Cody and Waite, with the polynomials that V8 has. They take half the time of the C
// library's, which rounds more exactly than Node does.
#pragma once

namespace jsnap {

double sine(double angle);
double cosine(double angle);

}  // namespace jsnap
